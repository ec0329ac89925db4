import { type Random, sum } from '@beliefspace/stats';
import { type ArmAnswers, type Measure, mirror, outcomesOf, trimToCommonScale } from './mirror.js';
import { simulateNullExperiment } from './null-experiment.js';

interface PreparedArm extends ArmAnswers {
  /** The outcomes of the answers as recorded, and of the trimmed ones that this arm holds. */
  recorded: Float64Array;
  trimmed: Float64Array;
}

/** Fisher's z of energy with absolute change, and the standardised drop in energy, over some tables of outcomes. */
function effectsIn(tables: readonly Float64Array[], people: Int32Array, weights: ArrayLike<number>): [number, number] {
  let [n, h, hh, c, cc, hc, d, dd] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (const outcomes of tables) {
    for (let row = 0; row < people.length; row++) {
      const weight = weights[people[row]];
      const energy = outcomes[3 * row];
      const drop = energy - outcomes[3 * row + 1];
      const change = Math.abs(outcomes[3 * row + 2]);
      n += weight;
      h += weight * energy;
      hh += weight * energy * energy;
      c += weight * change;
      cc += weight * change * change;
      hc += weight * energy * change;
      d += weight * drop;
      dd += weight * drop * drop;
    }
  }
  return [Math.atanh((n * hc - h * c) / Math.sqrt((n * hh - h * h) * (n * cc - c * c))), d / Math.sqrt(n * dd - d * d)];
}

/** The two effects averaged over the arms by their size. */
function pool(arms: readonly PreparedArm[], effects: (arm: PreparedArm, at: number) => number[]): number[] {
  const total = sum(arms.map(({ people }) => people.length));
  const each = arms.map(effects);
  return [0, 1].map((k) => sum(arms.map(({ people }, at) => (each[at][k] * people.length) / total)));
}

/** By how much the effects exceed those of the same people, each counted once as they are and once mirrored. */
function excessOverMirror(arms: readonly PreparedArm[], measure: Measure, weights: ArrayLike<number>): number[] {
  const images = mirror(arms, measure.size, weights);
  return pool(arms, ({ people, trimmed }, at) => {
    const mirrored = outcomesOf(images[at], measure, (row) => weights[people[row]] > 0);
    const expected = effectsIn([trimmed, mirrored], people, weights);
    return effectsIn([trimmed], people, weights).map((effect, k) => effect - expected[k]);
  });
}

/** Arms that are pooled, and the excess that they show when simulated without dissonance. */
interface Condition {
  arms: PreparedArm[];
  bias: number[];
}

/** The arms of an experiment, ready for resampling. */
export interface Experiment extends Measure {
  treated: Condition;
  control?: Condition;
}

const LEAST_SIMULATED = 4000;

export function prepareExperiment(
  measure: Measure,
  levels: readonly number[],
  arms: { treated: readonly ArmAnswers[]; control?: ArmAnswers },
  random: Random,
): Experiment {
  const prepare = (arm: ArmAnswers): PreparedArm => {
    const trimmed = trimToCommonScale(arm, measure.size);
    return { ...trimmed, recorded: outcomesOf(arm, measure), trimmed: outcomesOf(trimmed, measure) };
  };
  const condition = (own: readonly ArmAnswers[]): Condition => {
    const count = Math.max(LEAST_SIMULATED, 4 * sum(own.map(({ people }) => people.length)));
    // Everybody simulated is person 0, of weight 1.
    const bias = excessOverMirror(simulateNullExperiment(own, levels, count, random).map(prepare), measure, [1]);
    return { arms: own.map(prepare), bias };
  };
  return { ...measure, treated: condition(arms.treated), control: arms.control && condition([arms.control]) };
}

/**
 * The energy effects of a resample, in pairs of Fisher's z ("energy predicts change") and d ("energy falls"): as
 * recorded, in excess of the null, and that excess less the control arm's. They are NaN where an arm has no spread.
 */
export function drawEffects(experiment: Experiment, weights: ArrayLike<number>): number[] {
  const { treated, control } = experiment;
  const excessOf = ({ arms, bias }: Condition): number[] =>
    excessOverMirror(arms, experiment, weights).map((excess, k) => excess - bias[k]);
  const excess = excessOf(treated);
  return [
    ...pool(treated.arms, ({ people, recorded }) => effectsIn([recorded], people, weights)),
    ...excess,
    ...(control ? excessOf(control).map((own, k) => excess[k] - own) : []),
  ];
}
