import * as Plot from '@observablehq/plot';
import type { Row } from '../kit/table.js';
import { fitText, textWidth } from '../kit/text-width.js';

interface Box {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

const MOST_LABELS = 60;

/** Puts each row's label beside its point, where it meets no point, no earlier label and no edge. Else it has none. */
export function pointLabels(rows: readonly Row[], x: string, y: string, label: string): Plot.Markish {
  const texts = rows.map((row, i) => (i < MOST_LABELS ? fitText(String(row[label] ?? ''), 150) : ''));
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    const { width, height, marginLeft, marginRight, marginTop, marginBottom } = dimensions;
    const [xs, ys] = [Array.from(values.x ?? []), Array.from(values.y ?? [])] as number[][];
    const taken: Box[] = Array.from(index, (i) => ({ x: xs[i], y: ys[i], halfWidth: 3, halfHeight: 3 }));
    const fits = (box: Box): boolean =>
      box.x - box.halfWidth > marginLeft &&
      box.x + box.halfWidth < width - marginRight &&
      box.y - box.halfHeight > marginTop &&
      box.y + box.halfHeight < height - marginBottom &&
      !taken.some((other) => overlap(box, other));
    const placed = index.filter((i) => {
      if (!texts[i]) return false;
      const halfWidth = textWidth(texts[i]) / 2 + 1;
      const box = [
        [halfWidth + 4, 0],
        [-halfWidth - 4, 0],
        [0, -12],
        [0, 12],
      ]
        .map(([dx, dy]) => ({ x: xs[i] + dx, y: ys[i] + dy, halfWidth, halfHeight: 8 }))
        .find(fits);
      if (!box) return false;
      taken.push(box);
      [xs[i], ys[i]] = [box.x, box.y];
      return true;
    });
    return next?.(placed, scales, Object.assign({}, values, { x: xs, y: ys }), dimensions, context) ?? null;
  };
  return Plot.text(rows, { x, y, text: texts, fill: '#444', stroke: 'white', strokeWidth: 3, render });
}
