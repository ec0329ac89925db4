import type { NetworkResult, Pair } from '@beliefspace/network';
import { fitText } from '../kit/text-width.js';

/** Marks what is computed as published, which the findings do not rest on. */
export const AS_PUBLISHED = '(paper’s method)';

/** An item's wording, or else its name. */
export const wording = ({ scales }: NetworkResult, item: number): string => scales[item].text ?? scales[item].name;

export const pairCells = ({ items }: NetworkResult, { from, to }: Pair) => ({ From: items[from], To: items[to] });

export const pairName = (result: NetworkResult, { from, to }: Pair): string =>
  [from, to].map((item) => fitText(wording(result, item), 155)).join(' – ');

/** An estimate's interval and p-value as table cells. */
export const intervalCells = ({ lower, upper, p }: { lower: number; upper: number; p: number }) => ({
  Low: lower,
  High: upper,
  p,
});
