import * as Plot from '@observablehq/plot';
import type { Swatch } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import { fixed } from '../kit/format.js';
import type { Row } from '../kit/table.js';
import { fitText, textWidth } from '../kit/text-width.js';
import { type Chart, type Column, everyNth, LITERAL_COLOURS } from './chart.js';

// ColorBrewer's red-to-blue scale, which is safe for colour blindness.
const STEPS = ['#b2182b', '#d6604d', '#f4a582', '#eeeeee', '#92c5de', '#4393c3', '#2166ac', '#053061'];

/** Classes of value between the seven `cuts`. The fourth class is the neutral one. */
function classes(cuts: readonly number[], values: number[]): { legend: Swatch[]; colour(value: number): string } {
  const colour = (value: number): string => STEPS[cuts.filter((cut) => value >= cut).length];
  const label = (i: number): string => {
    const [from, to] = [cuts[i - 1], cuts[i]].map((cut) => (cut === undefined ? '' : fixed(cut)));
    return from && to ? `${from} to ${to}` : to ? `under ${to}` : `${from} or more`;
  };
  const used = new Set(values.map(colour));
  return { colour, legend: STEPS.map((colour, i) => ({ colour, label: label(i) })).filter((s) => used.has(s.colour)) };
}

export interface HeatMap<R extends Row> extends Chart<R> {
  /** Each axis's title, and the columns of a cell's two edges. */
  x: [title: string, from: Column<R>, to: Column<R>];
  y: [title: string, from: Column<R>, to: Column<R>];
  accuracy: Column<R>;
}

/** Accuracy over two measured axes. Grey is chance. */
export function heatMap<R extends Row>(chart: HeatMap<R>): Figure {
  const { rows, x, y, accuracy } = chart;
  const values = rows.map((row) => Number(row[accuracy]));
  const { legend, colour } = classes([0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85], values);
  const cells = { x1: x[1], x2: x[2], y1: y[1], y2: y[2], fill: values.map(colour), inset: 0.3 };
  const marks = (): Plot.Markish[] => [Plot.rect(rows, cells), Plot.frame({ stroke: '#999' })];
  const plot = (): Plot.PlotOptions => ({
    color: LITERAL_COLOURS,
    x: { label: x[0] },
    y: { label: y[0] },
    marks: marks(),
  });
  return { ...chart, legend, plot };
}

/** A square table of correlations or couplings between named items. */
export function matrix(
  { name, title, caption }: Pick<Figure, 'name' | 'title' | 'caption'>,
  items: readonly string[],
  values: readonly (readonly number[])[],
): Figure {
  const cells = items.flatMap((_, i) => items.flatMap((_, j) => (i === j ? [] : { i, j, value: values[i][j] })));
  const { legend, colour } = classes(
    [-0.4, -0.2, -0.05, 0.05, 0.2, 0.4, 0.6],
    cells.map(({ value }) => value),
  );
  const labels = items.map((item) => fitText(item, 80));
  const margin = Math.max(...labels.map(textWidth)) + 10;
  const plot = (width: number): Plot.PlotOptions => {
    const domain = [...items.keys()];
    const ticks = everyNth(domain, Math.floor((width - margin - 4) / 13.5));
    const axis = { domain, ticks, tickFormat: (i: number) => labels[i], tickSize: 0, label: null, padding: 0.04 };
    return {
      height: width + 6,
      marginLeft: margin,
      marginBottom: margin,
      marginRight: 4,
      color: LITERAL_COLOURS,
      x: { ...axis, tickRotate: -90, round: false },
      y: { ...axis, round: false },
      marks: [Plot.cell(cells, { x: 'j', y: 'i', fill: ({ value }) => colour(value) })],
    };
  };
  const rows = cells.map(({ i, j, value }) => ({ Row: items[i], Column: items[j], Value: value }));
  return { name, title, caption, rows, legend, plot };
}
