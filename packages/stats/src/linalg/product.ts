import { checkSameLength } from '../check.js';
import { InputError } from '../input-error.js';
import { BLOCK, DEPTH, kernel, PANEL_BYTES, TILE_ROWS } from './kernel.js';
import { asMatrix, checkMatrix, type Floats, type Matrix, mirrorLower } from './matrix.js';

/** The rows or the columns of a matrix, as `count` vectors of `depth` terms. */
interface Factor {
  count: number;
  depth: number;
  values: Floats;
  /** Writes the terms [from, to) of the vectors [start, end) as panels of `width` interleaved vectors. */
  pack(panels: Floats, width: number, start: number, end: number, from: number, to: number): void;
}

function rowsOf(matrix: Matrix, origin: Float64Array = new Float64Array(matrix.dimensions)): Factor {
  checkMatrix(matrix);
  const { count, dimensions, values } = matrix;
  const pack: Factor['pack'] = (panels, width, start, end, from, to) => {
    for (let i = 0; i < end - start; i++) {
      const row = (start + i) * dimensions;
      let at = (i - (i % width)) * (to - from) + (i % width);
      for (let k = from; k < to; k++, at += width) panels[at] = values[row + k] - origin[k];
    }
  };
  return { count, depth: dimensions, values, pack };
}

function columnsOf(
  matrix: Matrix,
  origin: Float64Array = new Float64Array(matrix.dimensions),
  weights?: ArrayLike<number>,
): Factor {
  checkMatrix(matrix);
  const { count, dimensions, values } = matrix;
  const pack: Factor['pack'] = (panels, width, start, end, from, to) => {
    for (let k = from; k < to; k++) {
      const root = weights ? Math.sqrt(weights[k]) : 1;
      const row = k * dimensions;
      for (let j = start, panel = (k - from) * width; j < end; panel += width * (to - from)) {
        for (let at = panel, stop = Math.min(j + width, end); j < stop; j++)
          panels[at++] = root === 0 ? 0 : root * (values[row + j] - origin[j]);
      }
    }
  };
  return { count: dimensions, depth: count, values, pack };
}

/**
 * Fills `out` with the dot product of each vector of `a` with each of `b`, or with the lower triangle where they are the
 * same. Float32 factors are multiplied as such, but every DEPTH terms their sums pass into float64.
 */
function product<Values extends Floats>(a: Factor, b: Factor, out: Values): Matrix<Values> {
  if (a.depth !== b.depth)
    throw new InputError(`Rows of ${a.depth} numbers cannot be multiplied by ${b.depth} numbers.`);
  const bytes = Math.max(a.values.BYTES_PER_ELEMENT, b.values.BYTES_PER_ELEMENT);
  const { strip, left, right, sums } = kernel(bytes === 4 ? 'single' : 'double');
  const width = PANEL_BYTES / bytes;
  for (let top = 0; top < a.count; top += BLOCK) {
    for (let first = 0; first < (a === b ? top + 1 : b.count); first += BLOCK) {
      const [rows, columns] = [Math.min(BLOCK, a.count - top), Math.min(BLOCK, b.count - first)];
      const panels = Math.ceil(columns / width);
      const stride = panels * width;
      const diagonal = a === b && top === first;
      sums.fill(0, 0, rows * stride);
      for (let from = 0; from < a.depth; from += DEPTH) {
        const terms = Math.min(DEPTH, a.depth - from);
        a.pack(left, width, top, top + rows, from, from + terms);
        if (!diagonal) b.pack(right, width, first, first + columns, from, from + terms);
        for (let i = 0; i < rows; i += TILE_ROWS) {
          const own = bytes * ((i - (i % width)) * terms + (i % width));
          const [others, count] = diagonal ? [left, Math.floor(i / width) + 1] : [right, panels];
          strip(own, others.byteOffset, terms * PANEL_BYTES, count, sums.byteOffset + 8 * i * stride, 8 * stride);
        }
      }
      for (let i = 0; i < rows; i++) {
        for (let j = 0, at = (top + i) * b.count + first; j < columns; j++) out[at + j] = sums[i * stride + j];
      }
    }
  }
  return { count: a.count, dimensions: b.count, values: out };
}

function zerosLike<Values extends Floats>(values: Values, length: number): Values {
  return new (values.constructor as new (length: number) => Values)(length);
}

/** What a product of centred rows takes. */
export interface ProductOptions {
  /** Subtracted from each row of the first matrix before any digits can cancel. Default zero. */
  origin?: ArrayLike<number>;
}

function checkedOrigin({ dimensions }: Matrix, origin?: ArrayLike<number>): Float64Array | undefined {
  if (origin) checkSameLength(origin, { length: dimensions }, 'The origin and the rows');
  return origin && Float64Array.from(origin);
}

/** A B, in the precision of A. */
export function multiply<Values extends Floats>(a: Matrix<Values>, b: Matrix): Matrix<Values> {
  return product(rowsOf(a), columnsOf(b), zerosLike(a.values, a.count * b.dimensions));
}

/** A B', the dot product of each row of A with each row of B, in the precision of A. */
export function multiplyTransposed<Values extends Floats>(
  a: Matrix<Values>,
  b: Matrix,
  { origin }: ProductOptions = {},
): Matrix<Values> {
  return product(rowsOf(a, checkedOrigin(a, origin)), rowsOf(b), zerosLike(a.values, a.count * b.count));
}

/** A' B, in float64. */
export function transposeMultiply(a: Matrix, b: Matrix): Matrix<Float64Array> {
  return product(columnsOf(a), columnsOf(b), new Float64Array(a.dimensions * b.dimensions));
}

/**
 * X' W X: the weighted sum of x x' over the rows x of a table with `size` columns, in float64. Weights must not be
 * negative, and rows of weight zero are not read.
 */
export function crossProducts(
  rows: Floats,
  size: number,
  weights?: ArrayLike<number>,
  { origin }: ProductOptions = {},
): Float64Array {
  const matrix = asMatrix(rows, size);
  if (weights) checkSameLength(weights, { length: matrix.count }, 'The weights and the rows');
  const columns = columnsOf(matrix, checkedOrigin(matrix, origin), weights);
  return mirrorLower(product(columns, columns, new Float64Array(size * size)).values, size);
}
