import * as Plot from '@observablehq/plot';
import { INK } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import type { Row } from '../kit/table.js';
import { type Chart, type Column, extent, LITERAL_COLOURS, seriesColours } from './chart.js';

export interface Histogram<R extends Row> extends Chart<R> {
  /** The title of the horizontal axis. */
  axis: string;
  y: Column<R>;
  logarithmic?: boolean;
  /** A dashed curve to compare the bins with. */
  curve?: (x: number) => number;
}

/** Bins that are already counted, from the column `From` to the column `To`. Several series show through each other. */
export function histogram<R extends Row & { From: number; To: number }>(chart: Histogram<R>): Figure {
  const { rows, axis, y, series, logarithmic, curve } = chart;
  const { legend, colour } = seriesColours(chart);
  const paint = series ? { fill: colour, fillOpacity: 0.25, stroke: colour } : { fill: colour, insetLeft: 0.5 };
  const [low, high] = extent(rows.flatMap(({ From, To }) => [From, To]));
  const along = Array.from({ length: 61 }, (_, i) => low + ((high - low) * i) / 60);
  return {
    ...chart,
    legend,
    plot: () => ({
      color: LITERAL_COLOURS,
      x: { label: axis, ...(logarithmic && { type: 'log', base: 2, tickFormat: ',' }) },
      y: { label: y, grid: true, nice: true },
      marks: [
        Plot.rect(rows, { x1: 'From', x2: 'To', y1: 0, y2: y, ...paint }),
        Plot.ruleY([0], { stroke: '#999' }),
        curve && Plot.line(along, { x: (x) => x, y: curve, stroke: INK, strokeDasharray: '4 3' }),
      ],
    }),
  };
}
