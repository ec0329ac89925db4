import type { JobOptions } from '@beliefspace/core';

/** Reports an iteration's progress from the size of its steps, whose logarithm falls about evenly to that of `tolerance`. */
export function convergence(
  stage: string,
  tolerance: number,
  { onProgress, signal }: JobOptions,
): (step: number) => void {
  let [first, done] = [0, -1];
  return (step) => {
    signal?.throwIfAborted();
    first ||= step;
    const share = step < tolerance ? 100 : Math.floor((100 * Math.log(first / step)) / Math.log(first / tolerance));
    if (!(share > done)) return;
    done = share;
    onProgress?.({ stage, done, total: 100 });
  };
}
