import * as Plot from '@observablehq/plot';
import { INK } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import type { Row } from '../kit/table.js';
import { fitText } from '../kit/text-width.js';
import { type Chart, type Column, everyNth, LITERAL_COLOURS, seriesColours } from './chart.js';
import { diagonal } from './scatter.js';

export interface Curves<R extends Row> extends Chart<R> {
  /** Numbers, or names in the order of the rows. */
  x: Column<R>;
  y: Column<R>;
  /** The ends of each point's interval. */
  interval?: [Column<R>, Column<R>];
  /** A dashed line at this height, or y = x from 0 to 1. */
  reference?: number | 'diagonal';
  logarithmic?: boolean;
  domain?: [number, number];
}

/** Points joined by a line for each series. */
export function curves<R extends Row>(chart: Curves<R>): Figure {
  const { rows, x, y, interval, reference, series, logarithmic, domain } = chart;
  const { legend, colour } = seriesColours(chart);
  const names = [...new Set(rows.map((row) => row[x]).filter((value) => typeof value === 'string'))];
  const ticks = everyNth(names, 6);
  const scale: Plot.ScaleOptions = names.length
    ? { type: 'point', domain: names, ticks, tickFormat: (name: string) => fitText(name, 270 / ticks.length - 6) }
    : logarithmic
      ? { type: 'log', base: 2, tickFormat: ',' }
      : {};
  return {
    ...chart,
    legend,
    plot: () => ({
      inset: 6,
      color: LITERAL_COLOURS,
      x: { label: x, ...scale },
      y: { label: y, grid: true, nice: true, domain },
      marks: [
        Plot.frame({ anchor: 'bottom', stroke: '#999' }),
        reference === 'diagonal' ? diagonal(0, 1) : null,
        typeof reference === 'number' ? Plot.ruleY([reference], { stroke: INK, strokeDasharray: '4 3' }) : null,
        interval && Plot.ruleX(rows, { x, y1: interval[0], y2: interval[1], stroke: colour, strokeOpacity: 0.7 }),
        Plot.line(rows, { x, y, z: series ?? null, stroke: colour }),
        Plot.dot(rows, { x, y, r: rows.length > 60 ? 1.8 : 3, fill: colour }),
      ],
    }),
  };
}
