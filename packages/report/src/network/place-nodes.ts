import type { Pair } from '@beliefspace/network';
import { type Box, crosses, overlap, type Place, spiral } from '../charts/boxes.js';
import { CLEARANCE } from './routes.js';

export const NODE_HEIGHT = 20;
/** Between two boxes there is room for a line, and so there is between a box and the frame. */
export const GAP = 2 * CLEARANCE + 2;
const PADDING = CLEARANCE + 4;
/** In a larger network, lines must bend wherever the nodes stand. */
const MOST_NODES_TO_CLEAR = 30;

export interface Frame {
  width: number;
  height: number;
  /** The width of each node's box. */
  widths: readonly number[];
}

function isFree({ width, height }: Frame, boxes: readonly Box[], node: number, box: Box): boolean {
  const inside =
    Math.abs(box.x - width / 2) + box.halfWidth + PADDING <= width / 2 + 0.01 &&
    Math.abs(box.y - height / 2) + box.halfHeight + PADDING <= height / 2 + 0.01;
  return inside && boxes.every((other, j) => j === node || !overlap(box, other, GAP));
}

/** Shifts nodes a little, so that fewer lines have to bend around one. */
function clearLines(frame: Frame, boxes: Box[], edges: readonly Pair[]): void {
  const blocked = (node: number): number => {
    let count = 0;
    for (const { from, to } of edges) {
      for (const other of from === node || to === node ? boxes.keys() : [node])
        if (other !== from && other !== to && crosses(boxes[from], boxes[to], boxes[other], CLEARANCE)) count++;
    }
    return count;
  };
  for (const node of [...boxes.keys(), ...boxes.keys()]) {
    const home = boxes[node];
    let [best, least] = [home, blocked(node)];
    for (let turn = 1; turn < 160 && least > 0; turn += 3) {
      boxes[node] = { ...home, ...spiral(home, turn) };
      const count = isFree(frame, boxes, node, boxes[node]) ? blocked(node) : Infinity;
      if (count < least) [best, least] = [boxes[node], count];
    }
    boxes[node] = best;
  }
}

/** Stretches a layout over a frame, and moves each box to the nearest spot where it keeps its distance from the earlier ones. */
export function placeNodes(layout: readonly Place[], frame: Frame, edges: readonly Pair[]): Box[] {
  const boxes: Box[] = [];
  for (const [node, { x, y }] of layout.entries()) {
    const size = { halfWidth: frame.widths[node] / 2, halfHeight: NODE_HEIGHT / 2 };
    const [padX, padY] = [size.halfWidth + PADDING, size.halfHeight + PADDING];
    const home = { x: padX + x * (frame.width - 2 * padX), y: padY + y * (frame.height - 2 * padY) };
    let turn = 0;
    while (turn < 50_000 && !isFree(frame, boxes, node, { ...size, ...spiral(home, turn) })) turn++;
    boxes.push({ ...size, ...spiral(home, turn % 50_000) });
  }
  if (boxes.length <= MOST_NODES_TO_CLEAR) clearLines(frame, boxes, edges);
  return boxes;
}
