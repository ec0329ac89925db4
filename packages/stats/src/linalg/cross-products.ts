/** Rows are taken this many at a time, so that they stay in the cache. */
const CHUNK = 128;

/** Adds X'X to the tiles of `sums` on and below the diagonal. A tile is 3 by 3, whose sums fit the registers. */
function addTiles(chunk: Float64Array, length: number, width: number, sums: Float64Array): void {
  for (let i = 0; i < width; i += 3) {
    for (let j = 0; j <= i; j += 3) {
      const top = i * width + j;
      const middle = top + width;
      const bottom = middle + width;
      let s0 = sums[top];
      let s1 = sums[top + 1];
      let s2 = sums[top + 2];
      let s3 = sums[middle];
      let s4 = sums[middle + 1];
      let s5 = sums[middle + 2];
      let s6 = sums[bottom];
      let s7 = sums[bottom + 1];
      let s8 = sums[bottom + 2];
      for (let a = i, b = j; a < length; a += width, b += width) {
        const y0 = chunk[b];
        const y1 = chunk[b + 1];
        const y2 = chunk[b + 2];
        s0 += chunk[a] * y0;
        s1 += chunk[a] * y1;
        s2 += chunk[a] * y2;
        s3 += chunk[a + 1] * y0;
        s4 += chunk[a + 1] * y1;
        s5 += chunk[a + 1] * y2;
        s6 += chunk[a + 2] * y0;
        s7 += chunk[a + 2] * y1;
        s8 += chunk[a + 2] * y2;
      }
      sums[top] = s0;
      sums[top + 1] = s1;
      sums[top + 2] = s2;
      sums[middle] = s3;
      sums[middle + 1] = s4;
      sums[middle + 2] = s5;
      sums[bottom] = s6;
      sums[bottom + 1] = s7;
      sums[bottom + 2] = s8;
    }
  }
}

/** The weighted sum of x x' over the rows x of a table with `size` columns. Rows of weight zero are not read. */
export function crossProducts(rows: Float64Array, size: number, weights?: ArrayLike<number>): Float64Array {
  const width = 3 * Math.ceil(size / 3);
  const count = rows.length / size;
  const chunk = new Float64Array(Math.min(CHUNK, count) * width);
  const tiles = new Float64Array(width * width);
  for (let row = 0; row < count; ) {
    let length = 0;
    for (; length < chunk.length && row < count; row++) {
      const root = weights ? Math.sqrt(weights[row]) : 1;
      if (root === 0) continue;
      for (let i = 0; i < size; i++) chunk[length + i] = root * rows[row * size + i];
      length += width;
    }
    addTiles(chunk, length, width, tiles);
  }
  const sums = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) sums[i * size + j] = sums[j * size + i] = tiles[i * width + j];
  }
  return sums;
}
