/** The integers 0, 1, ..., `count` - 1. */
export function range(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}
