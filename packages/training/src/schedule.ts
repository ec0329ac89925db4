const WARM_UP_SHARE = 0.1;

/** The share of the peak rate at step 1, ..., `total`: it rises over the first tenth, then falls towards zero. */
export function rateShare(step: number, total: number): number {
  const warmUp = Math.ceil(WARM_UP_SHARE * total);
  return Math.min(step / warmUp, (total - step + 1) / (total - warmUp + 1));
}
