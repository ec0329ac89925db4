import type { Pair } from '@beliefspace/network';
import * as Plot from '@observablehq/plot';
import type { Box } from '../charts/boxes.js';
import { BLUE, INK, RED } from '../kit/colours.js';
import { fitText } from '../kit/text-width.js';
import { type createRouter, loopOver, type Route, withArrowhead } from './routes.js';

export const RING = INK;
export const MARK = '#f0e442';

export interface Edge extends Pair {
  value: number;
  marked: boolean;
  /** Whether another arrow comes back. */
  bowed: boolean;
}

interface EdgeStyle {
  boxes: readonly Box[];
  route: ReturnType<typeof createRouter>;
  directed: boolean;
  /** The value that gets the thickest line, and that line's width. */
  strongest: number;
  thickest: number;
}

/** Lines in order of their strength. Negative ones are dashed too, for those who cannot tell the colours apart. */
export function edgeMarks(
  edges: readonly Edge[],
  { boxes, route, directed, strongest, thickest }: EdgeStyle,
): Plot.Markish {
  const drawn = edges.map(({ from, to, value, marked, bowed }) => {
    const size = Math.abs(value) / strongest;
    const width = (from === to ? 4 : thickest) * size;
    const whole = from === to ? loopOver(boxes[from]) : route(from, to, bowed);
    const [line, head] = directed && from !== to ? withArrowhead(whole, boxes[to], 6 + width) : [whole, []];
    return {
      line,
      head,
      value,
      marked,
      width,
      opacity: Math.min(0.3 + 0.6 * size, 0.9),
      colour: value > 0 ? BLUE : RED,
    };
  });
  type Drawn = (typeof drawn)[number];
  type Point = { edge: Drawn };
  const paths = (chosen: Drawn[], part: (edge: Drawn) => Route, style: Plot.LineOptions): Plot.Markish =>
    Plot.line(
      chosen.flatMap((edge, z) => part(edge).map(({ x, y }) => ({ x, y, z, edge }))),
      { x: 'x', y: 'y', z: 'z', ...style },
    );
  const [colour, opacity, width] = (['colour', 'opacity', 'width'] as const).map(
    (key) =>
      ({ edge }: Point) =>
        edge[key],
  );
  const stroke = { stroke: colour, strokeOpacity: opacity, strokeWidth: width, strokeLinecap: 'butt' };
  const line = (edge: Drawn): Route => edge.line;
  return [
    paths(
      drawn.filter(({ marked }) => marked),
      line,
      { stroke: MARK, strokeWidth: ({ edge }: Point) => edge.width + 5 },
    ),
    paths(
      drawn.filter(({ value }) => value > 0),
      line,
      stroke,
    ),
    paths(
      drawn.filter(({ value }) => value < 0),
      line,
      { ...stroke, strokeDasharray: '6 3' },
    ),
    paths(drawn, ({ head }) => head, { stroke: 'none', fill: colour, fillOpacity: opacity }),
  ];
}

interface NodeStyle {
  labels: readonly string[];
  wordings: readonly string[];
  fills: readonly string[];
  shares?: readonly number[];
}

/** The first `share` of a box's outline, clockwise from the middle of its top. */
function outline({ x, y, halfWidth, halfHeight: radius }: Box, share: number): Route {
  const straight = halfWidth - radius;
  const half = 2 * straight + Math.PI * radius;
  const steps = Math.ceil(share * half);
  return Array.from({ length: steps && steps + 1 }, (_, i) => {
    const travelled = (2 * half * share * i) / steps;
    // The second half of the outline is the first, turned about the centre.
    const [sign, along] = travelled > half ? [-1, travelled - half] : [1, travelled];
    const angle = Math.max(0, Math.min(Math.PI, (along - straight) / radius));
    return {
      x: x + sign * (Math.min(along, straight, half - along) + radius * Math.sin(angle)),
      y: y - sign * radius * Math.cos(angle),
    };
  });
}

export function nodeMarks(boxes: readonly Box[], { labels, wordings, fills, shares = [] }: NodeStyle): Plot.Markish {
  const rings = shares.flatMap((share, z) =>
    outline(boxes[z], Math.max(0, Math.min(1, share))).map((point) => ({ ...point, z })),
  );
  return [
    Plot.rect(boxes, {
      x1: ({ x, halfWidth }) => x - halfWidth,
      x2: ({ x, halfWidth }) => x + halfWidth,
      y1: ({ y, halfHeight }) => y - halfHeight,
      y2: ({ y, halfHeight }) => y + halfHeight,
      rx: boxes[0].halfHeight,
      fill: fills,
      stroke: shares.length ? '#aaa' : '#555',
      title: wordings.map((text) => fitText(text, 2000)),
    }),
    Plot.line(rings, {
      x: 'x',
      y: 'y',
      z: 'z',
      stroke: RING,
      strokeWidth: 3,
      strokeLinecap: 'butt',
      ariaDescription: 'rings',
    }),
    Plot.text(boxes, { x: 'x', y: 'y', text: labels, fill: INK, pointerEvents: 'none' }),
  ];
}
