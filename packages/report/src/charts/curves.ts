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
  /** Shades the interval along the line, as befits a fitted one, in place of points. */
  band?: boolean;
  /** A dashed line at this height, or y = x from 0 to 1. */
  reference?: number | 'diagonal';
  logarithmic?: boolean;
  /** Of a logarithmic axis. Default: powers of two. */
  ticks?: number[];
  domain?: [number, number];
}

/** Points joined by a line for each series. */
export function curves<R extends Row>(chart: Curves<R>): Figure {
  const { rows, x, y, interval, reference, series, logarithmic, domain, band } = chart;
  const { legend, colour } = seriesColours(chart);
  const names = [...new Set(rows.map((row) => row[x]).filter((value) => typeof value === 'string'))];
  const ticks = everyNth(names, 6);
  const scale: Plot.ScaleOptions = names.length
    ? { type: 'point', domain: names, ticks, tickFormat: (name: string) => fitText(name, 270 / ticks.length - 6) }
    : logarithmic
      ? { type: 'log', base: 2, ticks: chart.ticks, tickFormat: ',' }
      : {};
  // Series that coincide would hide each other, so each stands a little to the side, and the lower lines are the thicker.
  const layers = series
    ? [...new Set(rows.map((row) => row[series]))].map((name) => rows.filter((row) => row[series] === name))
    : [rows];
  const marksOf = (own: readonly R[], layer: number): Plot.Markish => {
    const dx = (layer - (layers.length - 1) / 2) * Math.min(5, 14 / layers.length);
    const ends = interval && { x, y1: interval[0], y2: interval[1] };
    return [
      ends &&
        (band
          ? Plot.areaY(own, { ...ends, fill: colour, fillOpacity: 0.15 })
          : Plot.ruleX(own, { ...ends, dx, stroke: colour, strokeOpacity: 0.7 })),
      Plot.line(own, {
        x,
        y,
        z: null,
        dx,
        stroke: colour,
        strokeWidth: 1.5 + Math.min(1.2, 4 / layers.length) * (layers.length - 1 - layer),
      }),
      band ? null : Plot.dot(own, { x, y, dx, r: rows.length > 60 ? 1.8 : 3, fill: colour }),
    ];
  };
  return {
    ...chart,
    rows: layers.flat(),
    legend,
    plot: () => ({
      inset: layers.length > 1 ? 10 : 6,
      color: LITERAL_COLOURS,
      x: { label: x, ...scale },
      y: { label: y, grid: true, nice: true, domain },
      marks: [
        Plot.frame({ anchor: 'bottom', stroke: '#999' }),
        reference === 'diagonal' ? diagonal(0, 1) : null,
        typeof reference === 'number' ? Plot.ruleY([reference], { stroke: INK, strokeDasharray: '4 3' }) : null,
        ...layers.map(marksOf),
      ],
    }),
  };
}
