import { type Fit, poolScaled } from './fit.js';
import type { Candidate } from './information.js';
import { informationBounds, placeOf } from './left-information.js';

// Step-up needs only the largest modification index, and factoring the information at each step would cost edges^3. An
// index is a squared score over the information left about the edge, which is at least 1. So every edge has a bound on
// its index, and only the highest bound is ever tightened.

/** The gains of conjugate gradients shrink fast. What is still to come is taken to be under this many times the last. */
const STILL_TO_COME = 3;

/** Indices closer than this share are a tie. */
const TIE = 1e-4;

/**
 * Freeing an edge barely changes the information about edges at other items. Of an earlier bound's excess over 1, this
 * share is trusted to rule an edge out, and less with each step.
 */
const TRUSTED = { share: 0.75, perStep: 0.99 };

/** The edges whose vectors are kept, to start from in later steps. */
const MOST_REMEMBERED = 100;

/** Edges enter in tiers, each down to this share of the last one's bound. */
const TIER = 0.8;

interface Open extends Candidate {
  score: number;
  byStars: boolean;
  steps?: Generator<[number, number], never>;
}

/**
 * Gives a function that finds, in each fit of one search, the pruned edge with the largest modification index above
 * `least`. An index above `exactBelow` is only as exact as the choice needs.
 */
export function candidateFinder(size: number, least: number, exactBelow: number): (fit: Fit) => Candidate | null {
  const [excess, scores] = [0, 1].map(() => new Float64Array(placeOf(size, 0)));
  const vectors = new Map<number, Float64Array>();

  /** Gives the highest bound. */
  const updateScores = ({ waves, scalings, graph, implied, count }: Fit): number => {
    const pooled = poolScaled(waves, scalings, count);
    let highest = 0;
    for (let to = 0, e = 0; to < size; to++) {
      for (let at = to * size; at < to * size + to; at++, e++) {
        scores[e] = graph[at] ? 0 : count * (pooled[at] - implied[at]) ** 2;
        excess[e] *= TRUSTED.perStep;
        highest = Math.max(highest, scores[e] / (1 + excess[e]));
      }
    }
    return highest;
  };
  const enter = (open: Open[], floor: number): void => {
    for (let to = 0, e = 0; to < size; to++) {
      for (let from = 0; from < to; from++, e++) {
        if (scores[e] <= floor * (1 + excess[e])) continue;
        open.push({ from, to, score: scores[e], index: scores[e] / (1 + excess[e]), byStars: false });
        scores[e] = 0;
      }
    }
  };
  const remembered = (e: number, fresh: () => Float64Array): Float64Array => {
    const vector = vectors.get(e) ?? fresh();
    vectors.delete(e);
    if (vectors.size === MOST_REMEMBERED) vectors.delete(vectors.keys().next().value ?? e);
    vectors.set(e, vector);
    return vector;
  };

  return (fit) => {
    const bounds = informationBounds(fit);
    const open: Open[] = [];
    for (let floor = updateScores(fit); ; ) {
      let [top, second] = [open[0], 0];
      for (let k = 1; k < open.length; k++) {
        second = Math.max(second, Math.min(top.index, open[k].index));
        if (open[k].index > top.index) top = open[k];
      }
      if (second <= floor && floor > least) {
        floor = floor > 1e-6 ? Math.max(least, TIER * floor) : least;
        enter(open, floor);
        continue;
      }
      if (!top || top.index <= least) return null;
      const { from, to, score } = top;
      const e = placeOf(from, to);
      if (!top.byStars) {
        const information = bounds.byStars(from, to);
        excess[e] = TRUSTED.share * (information - 1);
        top.index = score / information;
        top.byStars = true;
        continue;
      }
      top.steps ??= bounds.byVector(
        remembered(e, () => bounds.starVector(from, to)),
        e,
      );
      const [information, gain] = top.steps.next().value;
      top.index = Math.min(top.index, score / information);
      const lowest = score / (information + STILL_TO_COME * gain);
      const exact = gain < TIE * information;
      if (exact ? top.index < Math.max(least, second) : lowest <= Math.max(least, second, exactBelow)) continue;
      for (let k = 0; k < size; k++) for (const item of [from, to]) if (k !== item) excess[placeOf(item, k)] = 0;
      return { from, to, index: top.index };
    }
  };
}
