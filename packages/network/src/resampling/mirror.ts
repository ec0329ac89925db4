import { networkEnergy } from '@beliefspace/dissonance';
import { mean } from '@beliefspace/stats';

// The null of the energy effects. Without dissonance, a person's change, less the arm's shift, is as likely as its
// mirror image around the person's own level, however noisy the person is and wherever they stand. So the effects that
// need no dissonance are those of a sample in which everybody counts once as they are and once mirrored.

/** One arm's answers before and after the message, each a table of people by items. */
export interface ArmAnswers {
  people: Int32Array;
  before: Float64Array;
  after: Float64Array;
}

/** How energy is measured, and the weight of each item in the mean belief that changes. */
export interface Measure {
  size: number;
  couplings: Float64Array;
  meanWeights: Float64Array;
}

/** For each person: the energy before, the energy after, and the change in the mean belief. */
export function outcomesOf(
  { before, after }: Omit<ArmAnswers, 'people'>,
  measure: Measure,
  use?: (row: number) => boolean,
): Float64Array {
  const { size, couplings, meanWeights } = measure;
  const outcomes = new Float64Array((3 * before.length) / size);
  const first = new Float64Array(size);
  const second = new Float64Array(size);
  for (let row = 0; row * size < before.length; row++) {
    if (use && !use(row)) continue;
    for (let i = 0; i < size; i++) {
      first[i] = before[row * size + i];
      second[i] = after[row * size + i];
    }
    let change = 0;
    for (let i = 0; i < size; i++) change += meanWeights[i] * (second[i] - first[i]);
    outcomes[3 * row] = networkEnergy(couplings, first);
    outcomes[3 * row + 1] = networkEnergy(couplings, second);
    outcomes[3 * row + 2] = change;
  }
  return outcomes;
}

/**
 * A shift s pushes answers against one end of the scale at one wave only. Cutting both waves to the stretch that each
 * can show once s is taken off makes them alike again; s is the shift at which the two cut waves have one mean.
 */
export function trimToCommonScale(arm: ArmAnswers, size: number): ArmAnswers {
  const trimmed = { people: arm.people, before: arm.before.slice(), after: arm.after.slice() };
  const gaps = new Float64Array(arm.people.length);
  for (let item = 0; item < size; item++) {
    for (let round = 0, shift = 0, step = 1; round < 50 && Math.abs(step) > 1e-6; round++) {
      const low = Math.max(-1, -1 - shift);
      const high = Math.min(1, 1 - shift);
      for (let row = 0, at = item; row < gaps.length; row++, at += size) {
        trimmed.before[at] = Math.min(high, Math.max(low, arm.before[at]));
        trimmed.after[at] = Math.min(high, Math.max(low, arm.after[at] - shift)) + shift;
        gaps[row] = trimmed.after[at] - shift - trimmed.before[at];
      }
      step = mean(gaps);
      shift += step;
    }
  }
  return trimmed;
}

/**
 * Mirrors each person's centred change d around their level m = before + lambda d. Per item, lambda makes m uncorrelated
 * with d: it is 1/2 at a constant temperature, and leans towards the quieter wave otherwise.
 */
export function mirror(arms: readonly ArmAnswers[], size: number, weights: ArrayLike<number>): ArmAnswers[] {
  const reversion = new Float64Array(size);
  const spread = new Float64Array(size);
  const shifts = arms.map(({ people, before, after }) => {
    const level = new Float64Array(size);
    const shift = new Float64Array(size);
    let count = 0;
    for (let row = 0; row < people.length; row++) {
      const weight = weights[people[row]];
      count += weight;
      for (let i = 0, at = row * size; weight > 0 && i < size; i++, at++) {
        const change = after[at] - before[at];
        level[i] += weight * before[at];
        shift[i] += weight * change;
        reversion[i] -= weight * before[at] * change;
        spread[i] += weight * change * change;
      }
    }
    for (let i = 0; i < size; i++) {
      reversion[i] += (level[i] * shift[i]) / count;
      spread[i] -= shift[i] ** 2 / count;
    }
    return shift.map((total) => total / count);
  });
  const lambda = spread.map((total, i) => (total > 1e-12 ? reversion[i] / total : 0.5));
  return arms.map(({ people, before, after }, arm) => {
    const shift = shifts[arm];
    const mirrored = { people, before: new Float64Array(before.length), after: new Float64Array(after.length) };
    for (let row = 0; row < people.length; row++) {
      for (let i = 0, at = row * size; weights[people[row]] > 0 && i < size; i++, at++) {
        const change = after[at] - before[at] - shift[i];
        mirrored.before[at] = before[at] + 2 * lambda[i] * change;
        mirrored.after[at] = after[at] - 2 * (1 - lambda[i]) * change;
      }
    }
    return mirrored;
  });
}
