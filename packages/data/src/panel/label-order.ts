import type { TextColumn } from '../table/table.js';
import { agreement } from './labels.js';
import type { Study, StudyItem } from './study.js';
import { isWorded, labelledScale, type Point } from './value-labels.js';

/** The order that common wordings give to a column's codes. */
export interface LabelOrder {
  /** From disagreeing to agreeing, as a study lists them. A point without a label stands as its code. */
  labels: string[];
  /** In the same order. */
  codes: number[];
}

const MOST_POINTS = 11;

/** Undefined unless both ends of the scale have common wordings. */
export function labelOrder(column: TextColumn): LabelOrder | undefined {
  const { points } = labelledScale(column);
  const [first, last] = [points[0], points[points.length - 1]];
  const span = last?.code - first?.code + 1;
  if (points.length < 2 || !isWorded(first) || !isWorded(last)) return undefined;
  const place = ({ wording }: Point): number => agreement(wording) || 0;
  let codes = points.toSorted((a, b) => place(a) - place(b)).map(({ code }) => code);
  const hasBarePoints = points.length <= 3 && span > points.length + 1;
  if (hasBarePoints || points.filter((point) => !isWorded(point)).length > 1) {
    if (span > MOST_POINTS) return undefined;
    codes = Array.from({ length: span }, (_, step) => (place(first) < 0 ? first.code + step : last.code - step));
  }
  return { codes, labels: codes.map((code) => column.valueLabels?.get(String(code)) ?? String(code)) };
}

/** Whether each code is one more than the last. */
export const countsUp = ({ codes }: LabelOrder): boolean => codes.every((code, step) => code === codes[0] + step);

const falls = ({ codes }: LabelOrder): boolean => codes[0] > codes[codes.length - 1];

/**
 * A study's items, with the order of their value labels where the study lists none. The codes' direction stays for an
 * item that the study reverses, and where all items run from agreeing to disagreeing, since its author has seen that.
 */
export function withLabelOrder(study: Study, columnOf: (name: string) => TextColumn): [string, StudyItem][] {
  const entries = Object.entries(study.items);
  const orders = entries.map(([name]) => labelOrder(columnOf(name)));
  const allFall = orders.every((order) => !order || falls(order));
  return entries.map(([name, item], position) => {
    const order = orders[position];
    if (!order || item.labels || study.labels) return [name, item];
    const turns = order.codes.slice(1).some((code, step) => code < order.codes[step] !== falls(order));
    if (!turns && order.codes.length !== item.range[1] - item.range[0] + 1) return [name, item];
    const keepsDirection = falls(order) && (allFall || item.reversed);
    return [name, { ...item, labels: keepsDirection ? order.labels.toReversed() : order.labels }];
  });
}
