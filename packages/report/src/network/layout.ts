import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Place } from '../charts/boxes.js';
import { extent } from '../charts/chart.js';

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
