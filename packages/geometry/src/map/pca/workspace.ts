import { type Vectors, vectorAt } from '@beliefspace/core';
import { sum } from '@beliefspace/stats';
import { CHUNK, compileKernels, PANEL } from './kernels.js';

export type Kernels = Record<
  'centre' | 'pack' | 'gramOfFloats' | 'gramOfIntegers' | 'multiply',
  (...addresses: number[]) => void
>;

let compiled: WebAssembly.Module | undefined;

/** The next multiple of the panel width. */
export const padded = (count: number): number => Math.ceil(count / PANEL) * PANEL;

/** Memory that the kernels can reach, through which vectors pass one chunk at a time. */
export interface Workspace {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  kernels: Kernels;
  /** The caller's own arrays, of the lengths it asked for. */
  arrays: Float32Array[];
  chunk: Float32Array;
  /** The bytes in a row of the chunk. */
  width: number;
  /** The sum of each column of the chunk, and of its squares. */
  sums: Float32Array;
  squares: Float32Array;
  /** Fills the chunk with the vectors from `start` on, minus the origin, and then zeros. Returns how many it took. */
  load(vectors: Vectors, start: number): number;
}

export function createWorkspace(origin: ArrayLike<number>, lengths: number[]): Workspace {
  const columns = padded(origin.length);
  const all = [CHUNK * columns, columns, columns, columns, ...lengths];
  const pages = Math.ceil((4 * sum(all)) / 2 ** 16);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  compiled ??= compileKernels();
  const kernels = new WebAssembly.Instance(compiled, { js: { memory } }).exports as Kernels;
  let used = 0;
  const [chunk, shift, sums, squares, ...arrays] = all.map((length) => {
    used += length;
    return new Float32Array(memory.buffer, 4 * (used - length), length);
  });
  shift.set(origin);
  const width = 4 * columns;
  const load = (vectors: Vectors, start: number): number => {
    const count = Math.min(CHUNK, vectors.count - start);
    if (columns === vectors.dimensions) chunk.set(vectors.values.subarray(start * columns, (start + count) * columns));
    else for (let row = 0; row < count; row++) chunk.set(vectorAt(vectors, start + row), row * columns);
    chunk.fill(0, count * columns);
    sums.fill(0);
    squares.fill(0);
    kernels.centre(chunk.byteOffset, count * width, width, shift.byteOffset, sums.byteOffset, squares.byteOffset);
    return count;
  };
  return { module: compiled, memory, kernels, arrays, chunk, width, sums, squares, load };
}
