import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { extent } from '../charts/chart.js';

export interface Place {
  x: number;
  y: number;
}

const STARTS = 6;

/** A force-directed layout in the unit square, in which strong couplings pull hardest. It uses no random seed. */
export function forceLayout(couplings: readonly (readonly number[])[]): Place[] {
  const pairs = couplings.flatMap((row, from) =>
    row.flatMap((coupling, to) => (from < to && coupling ? { from, to, weight: coupling ** 2 } : [])),
  );
  const weightPerNode = pairs.reduce((total, { weight }) => total + weight, 0) / couplings.length;
  const settle = (start: number): { nodes: Place[]; strain: number } => {
    const nodes = couplings.map((_, i) => ({ x: 100 * Math.cos(i * (start + 1.4)), y: 100 * Math.sin(i * i + start) }));
    const links = pairs.map(({ from, to, weight }) => ({ source: nodes[from], target: nodes[to], weight }));
    const pull = forceLink<Place, (typeof links)[number]>(links).distance(35);
    pull.strength(({ weight }) => Math.min(0.5, (0.6 * weight) / weightPerNode));
    const simulation = forceSimulation<Place>(nodes)
      .stop()
      .force('link', pull)
      .force('charge', forceManyBody().strength(-200));
    simulation.force('x', forceX().strength(0.15)).force('y', forceY().strength(0.15)).alphaDecay(0.04).tick(150);
    const lengths = links.map(
      ({ source, target, weight }) => weight * Math.hypot(source.x - target.x, source.y - target.y),
    );
    return { nodes, strain: lengths.reduce((total, length) => total + length, 0) };
  };
  // A single start often leaves two clusters tangled.
  const { nodes } = Array.from({ length: STARTS }, (_, i) => settle(i)).reduce((a, b) => (b.strain < a.strain ? b : a));
  const [xs, ys] = [nodes.map(({ x }) => x), nodes.map(({ y }) => y)].map((values) => {
    const [low, high] = extent(values);
    return values.map((value) => (high > low ? (value - low) / (high - low) : 0.5));
  });
  return xs.map((x, i) => ({ x, y: ys[i] }));
}

export const NODE_HEIGHT = 20;

/** Stretches a layout over a frame, and moves each box to the nearest spot where it touches no earlier one. */
export function placeBoxes(
  layout: readonly Place[],
  widths: readonly number[],
  width: number,
  height: number,
): Place[] {
  const placed: Place[] = [];
  for (const [i, { x, y }] of layout.entries()) {
    const [padX, padY] = [widths[i] / 2 + 2, NODE_HEIGHT / 2 + 2];
    const home = { x: padX + x * (width - 2 * padX), y: padY + y * (height - 2 * padY) };
    const free = (spot: Place): boolean =>
      Math.abs(spot.x - width / 2) <= width / 2 - padX + 0.01 &&
      Math.abs(spot.y - height / 2) <= height / 2 - padY + 0.01 &&
      placed.every(
        (other, j) =>
          Math.abs(spot.x - other.x) > (widths[i] + widths[j]) / 2 + 6 || Math.abs(spot.y - other.y) > NODE_HEIGHT + 6,
      );
    let spot = home;
    // A sunflower spiral visits the plane evenly, from the inside out.
    for (let turn = 1; !free(spot) && turn < 50_000; turn++)
      spot = {
        x: home.x + 3 * Math.sqrt(turn) * Math.cos(2.4 * turn),
        y: home.y + 3 * Math.sqrt(turn) * Math.sin(2.4 * turn),
      };
    placed.push(free(spot) ? spot : home);
  }
  return placed;
}
