import * as Plot from '@observablehq/plot';
import { GREY, INK } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import type { Row } from '../kit/table.js';
import { fitText, textWidth, wrapText } from '../kit/text-width.js';
import { type Chart, type Column, LITERAL_COLOURS, seriesColours } from './chart.js';

export interface Ranking<R extends Row> extends Chart<R> {
  /** One column, or the two that name a pair. */
  label: Column<R> | [Column<R>, Column<R>];
  /** How many rows in succession share a line and its label. Default 1. */
  perLine?: number;
  x: Column<R>;
  /** Bars from zero, or dots. */
  mark: 'bar' | 'dot';
  /** The ends of each value's interval. */
  interval?: [Column<R>, Column<R>];
  /** Sets two series on one line slightly apart, so that their intervals do not hide each other. */
  apart?: boolean;
  /** A longer grey bar behind each bar. It titles the axis. */
  behind?: Column<R>;
  /** A dashed line at this value. */
  reference?: number;
  domain?: [number, number];
}

const MOST_LINES = 30;

/** Labelled values, one under the other: bars, a dot plot or a forest plot. Long labels stand above their marks. */
export function ranking<R extends Row>(chart: Ranking<R>): Figure {
  const { label, x, mark, interval, behind, reference, domain, perLine = 1, shown = MOST_LINES } = chart;
  const { legend, colour } = seriesColours(chart);
  const lines = chart.rows.map((_, i) => Math.floor(i / perLine));
  const rows = chart.rows.filter((_, i) => lines[i] < shown);
  const parts = rows
    .filter((_, i) => i % perLine === 0)
    .map((row) => (Array.isArray(label) ? label : [label]).map((column) => String(row[column])));
  const labels = parts.map((names) => names.join(' – '));
  const note = rows.length < chart.rows.length && `The first ${shown} are drawn.`;
  const y = (_: R, i: number): number => lines[i] + (chart.apart ? (lines[i] === lines[i - 1] ? 0.14 : -0.14) : 0);
  const plot = (width: number): Plot.PlotOptions => {
    const widest = Math.max(...labels.map(textWidth));
    const above = widest > 0.42 * width;
    const room = above ? width - 34 : Infinity;
    const texts = parts.map(([first, second], i) =>
      second === undefined || textWidth(labels[i]) <= room
        ? wrapText(labels[i], room)
        : [`${fitText(first, room - 12)} –`, fitText(second, room)],
    );
    const textHeight = above ? 13 * Math.max(...texts.map(({ length }) => length)) : 0;
    const step = above ? textHeight + 21 : labels.length > 8 ? 19 : 28;
    const thickness = (above ? 5 : 6) / step;
    const band = { y1: (_: R, i: number) => lines[i] - thickness, y2: (_: R, i: number) => lines[i] + thickness };
    const place = above
      ? ({ dy: -9, lineAnchor: 'bottom', lineHeight: 1.1, textAnchor: 'start', stroke: 'white', fill: INK } as const)
      : ({ dx: -6, textAnchor: 'end' } as const);
    return {
      height: labels.length * step + 50,
      marginTop: 4 + textHeight / 2,
      marginLeft: above ? 22 : Math.max(widest + 12, 22),
      color: LITERAL_COLOURS,
      x: {
        label: fitText(behind ?? x, width - (above ? 30 : widest)),
        grid: true,
        nice: true,
        domain,
        inset: mark === 'dot' ? 5 : 0,
      },
      y: { axis: null, domain: [labels.length - 0.5, -0.5] },
      marks: [
        reference === undefined ? null : Plot.ruleX([reference], { stroke: INK, strokeDasharray: '4 3' }),
        mark === 'dot' ? Plot.ruleY(labels.keys(), { stroke: '#e4e4e4' }) : null,
        behind && Plot.rect(rows, { ...band, x1: 0, x2: behind, fill: GREY }),
        mark === 'bar' ? Plot.rect(rows, { ...band, x1: 0, x2: x, fill: colour }) : null,
        interval &&
          Plot.ruleY(rows, {
            y,
            x1: interval[0],
            x2: interval[1],
            stroke: mark === 'bar' ? INK : colour,
            strokeWidth: 1.5,
          }),
        mark === 'dot' ? Plot.dot(rows, { x, y, r: 4, fill: colour }) : null,
        Plot.text(
          texts.map((text) => text.join('\n')),
          { y: (_: string, i: number) => i, frameAnchor: 'left', ...place },
        ),
      ],
    };
  };
  return { ...chart, legend, caption: [chart.caption, note].filter(Boolean).join(' '), plot };
}
