import { checkSameLength } from '../check.js';
import { normalDensity, normalTail } from '../inference/distributions.js';
import { LEAST_CHANCE, maximiseCorrelation } from './maximise.js';
import type { Thresholds } from './polychoric.js';

const STEPS_PER_UNIT = 32;
const REACH = 8;

let tabled: { tails: Float64Array; densities: Float64Array } | undefined;

/** P(Z > z) to eight digits, by Taylor's series around a tabled point: twenty times faster than `normalTail`. */
function quickTail(z: number): number {
  if (!(Math.abs(z) < REACH)) return Number(z < 0);
  if (!tabled) {
    const points = new Float64Array(2 * REACH * STEPS_PER_UNIT + 1).map((_, k) => k / STEPS_PER_UNIT - REACH);
    tabled = { tails: points.map(normalTail), densities: points.map(normalDensity) };
  }
  const k = Math.round((z + REACH) * STEPS_PER_UNIT);
  const x = k / STEPS_PER_UNIT - REACH;
  const h = z - x;
  return (
    tabled.tails[k] - tabled.densities[k] * h * (1 - h * (x / 2 - h * ((x * x - 1) / 6 - (h * x * (x * x - 3)) / 24)))
  );
}

/**
 * The correlation of a continuous variable with the normal one behind a graded variable, by maximum likelihood given the
 * thresholds (Olsson, Drasgow and Dorans, 1982). `scores` are the standardised values, in a table with a column for each
 * graded answer, and `counts` says how often each occurs. NaN if the graded one is constant.
 */
export function polyserial(counts: Float64Array, scores: Float64Array, { cuts }: Thresholds): number {
  checkSameLength(counts, scores, 'The counts and the scores');
  const first = counts.findIndex(Boolean) % (cuts.length + 1);
  if (counts.every((count, at) => count === 0 || at % (cuts.length + 1) === first)) return Number.NaN;
  const ends = Float64Array.of(-100, ...cuts, 100);
  return maximiseCorrelation((angle) => {
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    let score = 0;
    let information = 0;
    for (let at = 0; at < counts.length; at++) {
      if (counts[at] === 0) continue;
      const answer = at % (cuts.length + 1);
      const low = (ends[answer] - sine * scores[at]) / cosine;
      const high = (ends[answer + 1] - sine * scores[at]) / cosine;
      const chance = low > 0 ? quickTail(low) - quickTail(high) : quickTail(-high) - quickTail(-low);
      const change =
        normalDensity(high) * ((high * sine) / cosine - scores[at]) -
        normalDensity(low) * ((low * sine) / cosine - scores[at]);
      const slope = chance > LEAST_CHANCE ? change / chance : -100 * angle;
      score += counts[at] * slope;
      information += counts[at] * slope * slope;
    }
    return { score, information };
  }, 0);
}
