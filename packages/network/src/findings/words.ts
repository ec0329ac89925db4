import type { Finding, NetworkResult } from '../result/analysis.js';
import type { Interval } from '../result/model.js';

/** The level of every verdict. */
export const LEVEL = 0.05;

export const fixed = (value: number): string => value.toFixed(2).replace('-0.00', '0.00');

export const span = ({ lower, upper }: Pick<Interval, 'lower' | 'upper'>): string =>
  `95% interval ${fixed(lower)} to ${fixed(upper)}`;

export const verdictOf = (found: boolean): Finding['verdict'] => (found ? 'found' : 'not found');

/** 1,500. `toLocaleString` takes 30 ms to load. */
export const grouped = (count: number): string => count.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ',');

export const peopleText = (count: number): string => `${grouped(count)} ${count === 1 ? 'person' : 'people'}`;

/** An item in a sentence: its wording where the file has it, marked if it is reversed. */
export function itemText({ scales }: NetworkResult, item: number): string {
  const { name, text, reversed } = scales[item];
  const worded = text ?? name;
  return `${/\s/.test(worded) ? `“${worded}”` : worded}${reversed ? ' (reversed)' : ''}`;
}

export const largestBy = <Value>(values: readonly Value[], size: (value: Value) => number): Value =>
  values.reduce((a, b) => (Math.abs(size(b)) > Math.abs(size(a)) ? b : a));

export const listed = (parts: readonly string[]): string => new Intl.ListFormat('en-GB').format(parts);
