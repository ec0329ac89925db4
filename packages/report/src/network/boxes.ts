import type { Pair } from '@beliefspace/network';
import type { Place } from './layout.js';

export const NODE_HEIGHT = 20;
/** In a larger network, lines pass behind nodes wherever these stand. */
const MOST_NODES_TO_CLEAR = 30;

export interface Frame {
  width: number;
  height: number;
  /** The width of each node's box. */
  widths: readonly number[];
}

/** A sunflower spiral, which visits the plane evenly from the inside out. */
function spiral({ x, y }: Place, turn: number): Place {
  const radius = 4 * Math.sqrt(turn);
  return { x: x + radius * Math.cos(2.4 * turn), y: y + radius * Math.sin(2.4 * turn) };
}

/** Whether a node's box at `spot` is inside the frame and touches no other. */
function isFree({ width, height, widths }: Frame, places: readonly Place[], node: number, { x, y }: Place): boolean {
  const apart = (other: Place, j: number): boolean =>
    j === node || Math.abs(x - other.x) > (widths[node] + widths[j]) / 2 + 6 || Math.abs(y - other.y) > NODE_HEIGHT + 6;
  const inside = Math.abs(2 * x - width) < width - widths[node] && Math.abs(2 * y - height) < height - NODE_HEIGHT;
  return inside && places.every(apart);
}

/** Whether the line from `a` to `b` meets the ellipse around a box. */
function passesBehind(a: Place, b: Place, box: Place, boxWidth: number): boolean {
  const [across, down] = [boxWidth / 2 + 10, NODE_HEIGHT / 2 + 6];
  const [x, y] = [(a.x - box.x) / across, (a.y - box.y) / down];
  const [dx, dy] = [(b.x - a.x) / across, (b.y - a.y) / down];
  const along = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy)));
  return (x + along * dx) ** 2 + (y + along * dy) ** 2 < 1;
}

/** Shifts nodes a little, so that fewer lines pass behind a node and seem to end there. */
function clearLines(frame: Frame, places: Place[], edges: readonly Pair[]): void {
  const hidden = (node: number): number => {
    let count = 0;
    for (const { from, to } of edges) {
      for (const other of from === node || to === node ? places.keys() : [node]) {
        if (
          other !== from &&
          other !== to &&
          passesBehind(places[from], places[to], places[other], frame.widths[other])
        )
          count++;
      }
    }
    return count;
  };
  for (const node of [...places.keys(), ...places.keys()]) {
    const home = places[node];
    let [best, least] = [home, hidden(node)];
    for (let turn = 1; turn < 160 && least > 0; turn += 3) {
      places[node] = spiral(home, turn);
      const count = isFree(frame, places, node, places[node]) ? hidden(node) : Infinity;
      if (count < least) [best, least] = [places[node], count];
    }
    places[node] = best;
  }
}

/** Stretches a layout over a frame, and moves each box to the nearest spot where it touches no earlier one. */
export function placeBoxes(layout: readonly Place[], frame: Frame, edges: readonly Pair[]): Place[] {
  const places: Place[] = [];
  for (const [node, { x, y }] of layout.entries()) {
    const [padX, padY] = [frame.widths[node] / 2 + 2, NODE_HEIGHT / 2 + 2];
    const home = { x: padX + x * (frame.width - 2 * padX), y: padY + y * (frame.height - 2 * padY) };
    let turn = 0;
    while (turn < 50_000 && !isFree(frame, places, node, spiral(home, turn))) turn++;
    places.push(spiral(home, turn % 50_000));
  }
  if (places.length <= MOST_NODES_TO_CLEAR) clearLines(frame, places, edges);
  return places;
}
