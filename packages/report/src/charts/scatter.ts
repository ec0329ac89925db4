import * as Plot from '@observablehq/plot';
import { INK } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import { fixed } from '../kit/format.js';
import type { Row } from '../kit/table.js';
import { fitText, textWidth } from '../kit/text-width.js';
import { type Chart, type Column, LITERAL_COLOURS, seriesColours, thin } from './chart.js';
import { labelTexts, pointLabels } from './point-labels.js';

export interface Scatter<R extends Row> extends Chart<R> {
  x: Column<R>;
  y: Column<R>;
  /** Names the points: as many as stay legible, from the first row on, and the others under the pointer. */
  label?: Column<R>;
  /** A least-squares line with its 95% band, for each series or for all points, or the line y = x. */
  line?: 'series' | 'all' | 'diagonal';
  notes?: Figure['notes'];
  /** Shades the density of all rows behind the points. */
  density?: boolean;
  /** How many rows at the end are drawn, and larger, even where the others are thinned out. */
  keep?: number;
  domain?: { x: [number, number]; y: [number, number] };
}

const MOST_POINTS = 2000;

/** The line y = x, across the whole frame. */
export const diagonal = (low: number, high: number): Plot.Markish =>
  Plot.line([low, high], { x: (v) => v, y: (v) => v, stroke: INK, strokeWidth: 1, strokeDasharray: '4 3' });

export function scatter<R extends Row>(chart: Scatter<R>): Figure {
  const { rows, x, y, label, line, density, domain, keep = 0 } = chart;
  const { legend, colour } = seriesColours(chart);
  const drawn = [...thin(rows.slice(0, rows.length - keep), MOST_POINTS - keep), ...rows.slice(rows.length - keep)];
  const note = drawn.length < rows.length && `${fixed(drawn.length, 0)} of ${fixed(rows.length, 0)} points are drawn.`;
  const [r, fillOpacity] =
    drawn.length > 600 ? [density ? 1.2 : 1.6, 0.55] : drawn.length > 100 ? [2.2, 0.65] : [3.2, 0.85];
  const radius = (_: R, i: number): number => (i < drawn.length - keep ? r : 3.5);
  const ends = line === 'diagonal' ? rows.map((row) => Number(row[x])) : [];
  const stroke = line === 'series' ? colour : INK;
  const fitted = line === 'series' || line === 'all';
  const sizes =
    line === 'series'
      ? legend.map((swatch) => rows.filter((row) => colour(row) === swatch.colour).length)
      : [rows.length];
  // A line through two points has no band.
  const ci = sizes.includes(2) ? 0 : 0.95;
  const band =
    fitted && ci > 0 && 'The band is the 95% interval of the least-squares line, taking the points as independent.';
  const texts = label ? labelTexts(rows, label) : [];
  const labelArea = texts.reduce((total, text) => total + (text ? 16 * (textWidth(text) + 8) : 0), 0);
  const named = texts.filter(Boolean).length;
  const unnamed = label && named < rows.length && `The first ${named} points of the CSV are named.`;
  const title = label && ((row: R): string => fitText(String(row[label]), 2000));
  const wide = chart.wide || labelArea > 10_000;
  return {
    ...chart,
    wide,
    legend,
    caption: [chart.caption, band, unnamed, note].filter(Boolean).join(' '),
    plot: (width) => ({
      height: Math.max(wide ? Math.max(320, width * 0.55) : 300, (3.5 * labelArea) / (width - 80)),
      inset: label ? 12 : 8,
      color: LITERAL_COLOURS,
      r: { type: 'identity' },
      x: { label: x, domain: domain?.x },
      y: { label: y, domain: domain?.y },
      marks: [
        density &&
          Plot.density(rows, {
            x,
            y,
            bandwidth: rows.length > 500 ? 8 : 14,
            thresholds: 9,
            fill: '#5a6b7b',
            fillOpacity: 0.09,
            render: insideFrame,
          }),
        Plot.frame({ stroke: '#999' }),
        line === 'diagonal' && diagonal(Math.min(...ends), Math.max(...ends)),
        Plot.dot(drawn, { x, y, r: radius, fill: colour, fillOpacity, sort: null, title }),
        fitted && Plot.linearRegressionY(rows, { x, y, stroke, ci, render: insideFrame }),
        label && pointLabels(rows, x, y, texts),
      ].map((mark) => mark || null),
    }),
  };
}

/** Cuts a mark off at the frame. A nested viewport does so without an id, which figures in one page would share. */
const insideFrame: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
  const { marginLeft: x, marginTop: y, marginRight, marginBottom } = dimensions;
  const [width, height] = [dimensions.width - x - marginRight, dimensions.height - y - marginBottom];
  const viewport = context.document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  for (const [key, value] of Object.entries({ x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }))
    viewport.setAttribute(key, String(value));
  viewport.append(next?.(index, scales, values, dimensions, context) ?? '');
  return viewport;
};
