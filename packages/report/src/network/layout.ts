import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';
import { extent } from '../charts/chart.js';

export interface Place {
  x: number;
  y: number;
}

/** A force-directed layout in the unit square, in which strong couplings pull hardest. It uses no random seed. */
export function forceLayout(couplings: readonly (readonly number[])[]): Place[] {
  const nodes: SimulationNodeDatum[] = couplings.map(() => ({}));
  const links = couplings.flatMap((row, source) =>
    row.flatMap((coupling, target) =>
      source < target && coupling ? { source, target, size: Math.abs(coupling) } : [],
    ),
  );
  const largest = extent(links.map(({ size }) => size))[1];
  const pull = forceLink<SimulationNodeDatum, (typeof links)[number]>(links).distance(40);
  forceSimulation(nodes)
    .force(
      'link',
      pull.strength(({ size }) => 0.35 * (size / largest) ** 1.5),
    )
    .force('charge', forceManyBody().strength(-220))
    .force('x', forceX().strength(0.12))
    .force('y', forceY().strength(0.12))
    .stop()
    .tick(300);
  const [xs, ys] = [nodes.map(({ x = 0 }) => x), nodes.map(({ y = 0 }) => y)].map((values) => {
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
