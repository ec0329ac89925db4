import { type Panel, quote } from '@beliefspace/core';
import { dotAt, range, variance, welchTest } from '@beliefspace/stats';
import { corrected } from '../couplings/estimate.js';
import { type Arm, collectArms } from '../paper/arms.js';
import type { LeaveOut } from '../result/analysis.js';
import type { ArmEffects } from '../result/inference.js';
import type { Interval } from '../result/model.js';
import type { Answers } from './answers.js';

const ANALYSIS = 'The effects of the arms';

/** Welch's test, where both sides have two people and either varies. */
function compare(own: number[], control: number[]): Interval | null {
  if (Math.min(own.length, control.length) < 2 || !(variance(own) + variance(control) > 1e-20)) return null;
  const { estimate, lower, upper, p } = welchTest(own, control);
  return { estimate, lower, upper, p };
}

/** The plain result of an experiment. Without an `intervention` it spans all waves, and an arm called "control" is that. */
export function testArms(panel: Panel, beliefs: Answers, weights: Float64Array, omit: LeaveOut): ArmEffects | null {
  if (!panel.arms) return null;
  const { size, waves } = beliefs;
  const { before, after, control: named } = panel.intervention ?? { before: 0, after: waves - 1 };
  const arms = collectArms(panel, { before, after }, beliefs);
  const control = arms.find(({ name }) => (named === undefined ? /^control$/i.test(name) : name === named));
  if (!control)
    return omit(ANALYSIS, 'They take a "control" arm in the study\'s "intervention", with answers before and after.');
  const outcomes = (arm: Arm, by: Float64Array): number[] =>
    Array.from(
      arm.people,
      (_, row) =>
        dotAt(arm.after, row * size, by, 0, size) - (waves > 1 ? dotAt(arm.before, row * size, by, 0, size) : 0),
    );
  const units = Array.from(range(size), (item) => weights.map((_, i) => Number(i === item)));
  const [theirs, ...theirItems] = [weights, ...units].map((by) => outcomes(control, by));
  const effects = arms
    .filter((arm) => arm !== control)
    .flatMap((arm) => {
      const own = outcomes(arm, weights);
      const test =
        compare(own, theirs) ??
        omit(`The effect of the arm ${quote(arm.name)}`, 'It takes people who differ in their change.');
      if (!test) return [];
      const pooled =
        ((own.length - 1) * variance(own) + (theirs.length - 1) * variance(theirs)) / (own.length + theirs.length - 2);
      const byItem = units.map((unit, item) => compare(outcomes(arm, unit), theirItems[item]));
      return [{ arm: arm.name, people: own.length, ...test, d: test.estimate / Math.sqrt(pooled), byItem }];
    });
  if (effects.length === 0) return omit(ANALYSIS, 'No arm beside the control can be tested.');
  return {
    control: { arm: control.name, people: theirs.length },
    before: waves > 1 ? before : null,
    after,
    items: Array.from(range(size)).filter((item) => weights[item] !== 0),
    arms: corrected(effects),
  };
}
