import type { NeighbourData } from '../belief/interactive/data.js';

export function decode(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/** Finds a belief's eight nearest others, nearest first. */
export function createSearch({ bytes, units, values: encoded }: NeighbourData): (belief: number) => [number, number][] {
  const buffer = decode(encoded);
  const values = bytes === 1 ? new Int8Array(buffer) : new Int16Array(buffer);
  const size = units.length;
  return (belief) => {
    const best: [belief: number, distance: number][] = [];
    for (let other = 0; other < values.length / size; other++) {
      let square = 0;
      for (let j = 0; j < size; j++) square += (units[j] * (values[other * size + j] - values[belief * size + j])) ** 2;
      if (other === belief || (best.length === 8 && Math.sqrt(square) >= best[7][1])) continue;
      best.push([other, Math.sqrt(square)]);
      best.sort((a, b) => a[1] - b[1]).splice(8);
    }
    return best;
  };
}
