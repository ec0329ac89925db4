import { colourOf, type Swatch, swatches } from '../kit/colours.js';
import type { Row, Table } from '../kit/table.js';

/** A heading of the chart's rows. */
export type Column<R> = NoInfer<keyof R & string>;

/** What every chart takes. Columns are named by their headings, which also title the axes. */
export interface Chart<R extends Row> extends Table {
  rows: readonly R[];
  wide?: boolean;
  /** The column that gives the colour. */
  series?: Column<R>;
  /** Its colours. Default: the palette, in order of appearance. */
  legend?: readonly Swatch[];
}

export function seriesColours<R extends Row>(chart: Chart<R>): { legend: readonly Swatch[]; colour(row: R): string } {
  const { series, rows } = chart;
  const legend = chart.legend ?? (series ? swatches(rows.map((row) => String(row[series]))) : []);
  return { legend, colour: (row) => colourOf(legend, series && row[series]) };
}

/** Plot takes colours as they are. */
export const LITERAL_COLOURS = { type: 'identity' } as const;

/** At most `count` of the rows, spread evenly. The step within each stretch varies, as rows may alternate in kind. */
export function thin<R>(rows: readonly R[], count: number): readonly R[] {
  if (rows.length <= count) return rows;
  const start = (i: number): number => Math.floor((i * rows.length) / count);
  return Array.from({ length: count }, (_, i) => rows[start(i) + (i % (start(i + 1) - start(i)))]);
}

/** The least and the greatest value. */
export function extent(values: Iterable<number>): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

/** Every value, or every second, third and so on, so that at most `count` remain. */
export const everyNth = <T>(values: readonly T[], count: number): T[] =>
  values.filter((_, i) => i % Math.ceil(values.length / count) === 0);
