import { type Box, crosses, overlap, type Place, spanOf } from '../charts/boxes.js';

/** How far the middle of a line stays from every box but its own two. */
export const CLEARANCE = 6;

/** A line from one box's centre to another's, as its corners. */
export type Route = Place[];

const SAMPLES = 16;
const BEND_STEP = 14;
const MOST_BEND = 6;

/** How far a cubic curve's two control points stand beside the straight line, the gentlest and most even first. */
const BENDS = (() => {
  const steps = Array.from({ length: 2 * MOST_BEND + 1 }, (_, i) => BEND_STEP * (MOST_BEND - i));
  const effort = ([a, b]: number[]): number => Math.abs(a) + Math.abs(b) + Math.abs(a - b);
  return steps.flatMap((a) => steps.map((b) => [a, b])).sort((a, b) => effort(a) - effort(b));
})();

const distance = (a: Place, b: Place): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

function curve(a: Place, b: Place, [first, second]: number[]): Route {
  if (!first && !second) return [a, b];
  const [dx, dy, length] = [b.x - a.x, b.y - a.y, distance(a, b)];
  return Array.from({ length: SAMPLES + 1 }, (_, i) => {
    const t = i / SAMPLES;
    const beside = (3 * t * (1 - t) * ((1 - t) * first + t * second)) / length;
    return { x: a.x + t * dx - beside * dy, y: a.y + t * dy + beside * dx };
  });
}

/** Shortest paths from box to box by way of the corners of the others: Dijkstra's method on the visibility graph. */
function detours(boxes: readonly Box[]): (from: number, to: number) => Route {
  const reach = CLEARANCE + 0.5;
  const corners = boxes.flatMap(({ x, y, halfWidth, halfHeight }) =>
    [-1, 1].flatMap((across) =>
      [-1, 1].map((down) => ({ x: x + across * (halfWidth + reach), y: y + down * (halfHeight + reach) })),
    ),
  );
  const points: Place[] = [...boxes, ...corners];
  const lengths = new Float64Array(points.length ** 2);
  for (const [i, a] of points.entries()) {
    for (let j = 0; j < i; j++) {
      const hidden = boxes.some((box, k) => k !== i && k !== j && crosses(a, points[j], box, CLEARANCE));
      lengths[i * points.length + j] = lengths[j * points.length + i] = hidden ? Infinity : distance(a, points[j]);
    }
  }
  const treeFrom = (from: number): Int32Array => {
    const [costs, previous] = [
      new Float64Array(points.length).fill(Infinity),
      new Int32Array(points.length).fill(from),
    ];
    const done = new Uint8Array(points.length);
    costs[from] = 0;
    for (let at = from; at >= 0; ) {
      done[at] = 1;
      let next = -1;
      for (let j = 0; j < points.length; j++) {
        const cost = costs[at] + lengths[at * points.length + j];
        if (cost < costs[j]) [costs[j], previous[j]] = [cost, at];
        // A path ends at a box, and never leads through one.
        if (j >= boxes.length && !done[j] && (next < 0 || costs[j] < costs[next])) next = j;
      }
      at = next;
    }
    return previous;
  };
  const trees: Int32Array[] = [];
  return (from, to) => {
    trees[from] ??= treeFrom(from);
    const path = [to];
    while (path[0] !== from) path.unshift(trees[from][path[0]]);
    return path.map((point) => points[point]);
  };
}

/**
 * Finds lines that pass under no other box: straight where that is clear, else the gentlest curve, else around the corners.
 * A line that is `bowed` keeps to its right, and so apart from the one that comes back.
 */
export function createRouter(
  boxes: readonly Box[],
  width: number,
  height: number,
): (from: number, to: number, bowed: boolean) => Route {
  // Among many boxes, a wide curve is seldom clear, and trying them all would take seconds.
  const bends = boxes.length > 30 ? BENDS.slice(0, 9) : BENDS;
  let detour: ReturnType<typeof detours> | undefined;
  return (from, to, bowed) => {
    const [a, b] = [boxes[from], boxes[to]];
    const near = boxes.filter((box) => box !== a && box !== b && overlap(box, spanOf(a, b), MOST_BEND * BEND_STEP));
    const inFrame = ({ x, y }: Place): boolean => x > 3 && x < width - 3 && y > 3 && y < height - 3;
    for (const bend of bends) {
      if (bowed && Math.min(...bend) <= 0) continue;
      const route = curve(a, b, bend);
      const blocked = (point: Place, i: number): boolean =>
        i > 0 && near.some((box) => crosses(route[i - 1], point, box, CLEARANCE));
      if (!route.some(blocked) && route.every(inFrame)) return route;
    }
    detour ??= detours(boxes);
    return detour(from, to);
  };
}

/** Splits a route into a line that stops short of its last box, and the triangle that points at the box from there. */
export function withArrowhead(route: Route, target: Box, size: number): [line: Route, head: Route] {
  const upTo = (line: Route, inside: (point: Place) => boolean): Route => {
    const last = Math.max(
      0,
      line.findLastIndex((point) => !inside(point)),
    );
    let [outer, inner] = [line[last], line[last + 1]];
    while (distance(outer, inner) > 0.1) {
      const middle = { x: (outer.x + inner.x) / 2, y: (outer.y + inner.y) / 2 };
      if (inside(middle)) inner = middle;
      else outer = middle;
    }
    return [...line.slice(0, last + 1), outer];
  };
  // A node's box has round ends.
  const straight = target.halfWidth - target.halfHeight;
  const whole = upTo(
    route,
    ({ x, y }) => Math.hypot(Math.max(0, Math.abs(x - target.x) - straight), y - target.y) < target.halfHeight + 1,
  );
  const tip = whole[whole.length - 1];
  const line = upTo(whole, (point) => distance(point, tip) < size);
  const base = line[line.length - 1];
  const [dx, dy] = [0.45 * (tip.y - base.y), 0.45 * (base.x - tip.x)];
  return [line, [tip, { x: base.x + dx, y: base.y + dy }, { x: base.x - dx, y: base.y - dy }]];
}

/** A loop on top of a box, low enough for the gap between boxes. */
export const loopOver = ({ x, y, halfHeight }: Box): Route =>
  Array.from({ length: SAMPLES + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / SAMPLES;
    return { x: x + 7 * Math.sin(angle), y: y - halfHeight - 3 + 7 * Math.cos(angle) };
  });
