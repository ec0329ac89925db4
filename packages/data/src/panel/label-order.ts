import type { TextColumn } from '../table/table.js';
import { agreement, sideOf, withoutNumber } from './labels.js';
import type { Study, StudyScale } from './study.js';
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
 * Gives `labels` to a study's items and target where their codes are not in the order of their value labels. The direction of the
 * codes stays for an item that the study reverses, and where all items of its wording share it, as its author has seen.
 */
export function inLabelOrder(
  study: Study,
  columnOf: (name: string) => TextColumn,
): { study: Study; reordered: string[] } {
  const { target } = study;
  const entries: [string, StudyScale][] = Object.entries(study.items);
  if (typeof target === 'object') entries.push([target.name, target]);
  const orders = entries.map(([name]) => labelOrder(columnOf(name)));
  const side = ({ labels }: LabelOrder): string | undefined => sideOf(labels.map(withoutNumber));
  const rising = new Set(orders.flatMap((order) => (order && !falls(order) ? [side(order)] : [])));
  const found = new Map<string, string[]>();
  for (const [position, [name, { labels, range, reversed }]] of entries.entries()) {
    let order = orders[position];
    if (!order || labels || study.labels) continue;
    if (falls(order) && (reversed || !rising.has(side(order))))
      order = { codes: order.codes.toReversed(), labels: order.labels.toReversed() };
    const fillsRange = order.codes.length === range[1] - range[0] + 1;
    const isInOrder = order.codes.every((code, step, codes) =>
      fillsRange ? code === range[0] + step : !(code < codes[step - 1]),
    );
    if (!isInOrder) found.set(name, order.labels);
  }
  const relabel = <Scale extends StudyScale>(name: string, scale: Scale): Scale => ({
    ...scale,
    labels: scale.labels ?? found.get(name),
  });
  const items = Object.fromEntries(Object.entries(study.items).map(([name, item]) => [name, relabel(name, item)]));
  return {
    study: { ...study, items, target: typeof target === 'object' ? relabel(target.name, target) : target },
    reordered: [...found.keys()],
  };
}
