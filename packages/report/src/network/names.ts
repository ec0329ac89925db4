import type { NetworkResult, Pair } from '@beliefspace/network';
import { fitText } from '../kit/text-width.js';

/** Marks what is computed as published, which the findings do not rest on. */
export const AS_PUBLISHED = '(paper’s method)';

type Scales = Pick<NetworkResult, 'scales'>;

const LONGEST_LABEL = 30;

/** For a figure: an item's wording if that is short, or else its name. (R) marks a reversed one. */
export function shortName({ scales }: Scales, item: number): string {
  const { name, text, reversed } = scales[item];
  return `${fitText(text && text.length <= LONGEST_LABEL ? text : name, Infinity)}${reversed ? ' (R)' : ''}`;
}

/** An item's wording, after its name where figures use that, or else its name alone. */
export function wording({ scales }: Scales, item: number): string {
  const { name, text, reversed } = scales[item];
  return `${text && text.length > LONGEST_LABEL ? `${name}: ${text}` : (text ?? name)}${reversed ? ' (reversed)' : ''}`;
}

export const pairCells = (result: Scales, { from, to }: Pair) => ({
  From: wording(result, from),
  To: wording(result, to),
});

/** An estimate's interval and p-value as table cells. */
export const intervalCells = ({ lower, upper, p }: { lower: number; upper: number; p: number }) => ({
  Low: lower,
  High: upper,
  p,
});
