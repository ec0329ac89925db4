import * as Plot from '@observablehq/plot';
import type { Row } from '../kit/table.js';
import { fitText, textWidth } from '../kit/text-width.js';
import { type Box, crosses, overlap, type Place, spiral } from './boxes.js';

const MOST_LABELS = 60;
const MOST_CUT_LABELS = 15;

/** The texts that name the points, from the first row on. Many would be a thicket, and so would a few dozen long ones. */
export function labelTexts(rows: readonly Row[], label: string): string[] {
  const texts = rows.slice(0, MOST_LABELS).map((row) => fitText(String(row[label] ?? ''), 170));
  const cut = texts.filter((text) => text.includes('…')).length;
  return rows.map((_, i) => (i < (cut > MOST_CUT_LABELS ? MOST_CUT_LABELS : MOST_LABELS) ? texts[i] : ''));
}

const nearestOn = (box: Box, { x, y }: Place): Place => ({
  x: Math.max(box.x - box.halfWidth, Math.min(x, box.x + box.halfWidth)),
  y: Math.max(box.y - box.halfHeight, Math.min(y, box.y + box.halfHeight)),
});

/** Each text's box: beside its point if there is room, or else as near as can be, with a leader line that crosses no label. */
function placeLabels(points: Box[], texts: readonly string[], frame: Box): { box: Box; leader?: [Place, Place] }[] {
  const placed: ReturnType<typeof placeLabels> = [];
  const taken: Box[] = [];
  const leaders: [Place, Place][] = [];
  const fits = (box: Box): boolean =>
    Math.abs(box.x - frame.x) + box.halfWidth < frame.halfWidth &&
    Math.abs(box.y - frame.y) + box.halfHeight < frame.halfHeight &&
    !taken.some((other) => overlap(box, other)) &&
    !points.some((point) => overlap(box, point)) &&
    !leaders.some(([a, b]) => crosses(a, b, box));
  const neighbours = points.map((point) => points.filter((other) => overlap(point, other, 20)).length);
  // The most crowded points go first, while there are still ways out.
  for (const i of [...points.keys()].filter((i) => texts[i]).sort((a, b) => neighbours[b] - neighbours[a])) {
    const point = points[i];
    const size = { halfWidth: textWidth(texts[i]) / 2 + 1, halfHeight: 8 };
    const beside = [
      [size.halfWidth + 4, 0],
      [-size.halfWidth - 4, 0],
      [0, -12],
      [0, 12],
    ].map(([dx, dy]) => ({ ...size, x: point.x + dx, y: point.y + dy }));
    // A label that touches two points would name neither.
    const box = beside.find((own) => fits(own) && !points.some((other) => other !== point && overlap(own, other, 4)));
    if (box) placed[i] = { box };
    for (let turn = 0; !placed[i] && turn < 12_000; turn++) {
      // Half way, a leader that crosses a label becomes better than no name.
      const own = { ...size, ...spiral(point, 2 * (turn % 6000)) };
      if (overlap(own, point, 6) || !fits(own)) continue;
      const leader: [Place, Place] = [point, nearestOn(own, point)];
      if (turn < 6000 && taken.some((other) => crosses(...leader, other))) continue;
      placed[i] = { box: own, leader };
      leaders.push(leader);
    }
    if (placed[i]) taken.push(placed[i].box);
  }
  return placed;
}

/** Names each row's point where the name meets no point and no other name. */
export function pointLabels(rows: readonly Row[], x: string, y: string, texts: readonly string[]): Plot.Markish {
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    const { width, height, marginLeft, marginRight, marginTop, marginBottom } = dimensions;
    const [halfWidth, halfHeight] = [(width - marginLeft - marginRight) / 2, (height - marginTop - marginBottom) / 2];
    const [xs, ys] = [Array.from(values.x ?? []), Array.from(values.y ?? [])] as number[][];
    const shown = Array.from(index);
    const points = shown.map((i) => ({ x: xs[i], y: ys[i], halfWidth: 3, halfHeight: 3 }));
    const placed = placeLabels(
      points,
      shown.map((i) => texts[i]),
      { x: marginLeft + halfWidth, y: marginTop + halfHeight, halfWidth, halfHeight },
    );
    placed.forEach(({ box }, place) => {
      [xs[shown[place]], ys[shown[place]]] = [box.x, box.y];
    });
    const group =
      next?.(
        shown.filter((_, place) => placed[place]),
        scales,
        Object.assign({}, values, { x: xs, y: ys }),
        dimensions,
        context,
      ) ?? null;
    const lines = context.document.createElementNS('http://www.w3.org/2000/svg', 'path');
    const path = placed.flatMap(({ leader }) => (leader ? `M${leader.map(({ x, y }) => `${x},${y}`).join('L')}` : []));
    for (const [key, value] of Object.entries({ d: path.join(''), stroke: '#777', 'stroke-width': '0.7' }))
      lines.setAttribute(key, value);
    if (path.length) group?.prepend(lines);
    return group;
  };
  return Plot.text(rows, { x, y, text: texts, fill: '#444', stroke: 'white', strokeWidth: 3, render });
}
