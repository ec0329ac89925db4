import type { NetworkResult, Pair } from '@beliefspace/network';

/** Marks what is computed as published, which the findings do not rest on. */
export const AS_PUBLISHED = '(paper’s method)';

/** An item's wording, or else its name. */
export const wording = ({ scales }: NetworkResult, item: number): string => scales[item].text ?? scales[item].name;

export const pairCells = ({ items }: NetworkResult, { from, to }: Pair) => ({ From: items[from], To: items[to] });

/** An estimate's interval and p-value as table cells. */
export const intervalCells = ({ lower, upper, p }: { lower: number; upper: number; p: number }) => ({
  Low: lower,
  High: upper,
  p,
});
