import { type Panel, quote } from '@beliefspace/core';
import {
  correlationTest,
  type Effect,
  fisherZ,
  type MetaAnalysis,
  mean,
  metaAnalysis,
  standardDeviation,
  standardisedMeanChange,
  tTest,
} from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { tidy } from '../analysis/energies.js';
import { type Measure, outcomesOf } from '../resampling/mirror.js';
import type { LeaveOut } from '../result/analysis.js';
import type { ArmChange, Change, Directions, Pooled } from '../result/paper.js';
import { type Arm, collectArms } from './arms.js';
import { regressChange } from './regression.js';

type Point = Omit<Change['points'][number], 'arm'>;

const LEAST_IN_ARM = 10;

function directionsOf(points: readonly Point[]): Directions {
  const share = (sign: number): number =>
    points.filter(({ change }) => Math.sign(change) === sign).length / points.length;
  return { up: share(1), down: share(-1), same: share(0) };
}

/** Null for an arm that is too small, or in which energy or change does not vary. */
function describeArm({ name, control }: Arm, points: readonly Point[]): ArmChange | null {
  const people = points.length;
  const before = points.map(({ energyBefore }) => energyBefore);
  const after = points.map(({ energyAfter }) => energyAfter);
  const drops = before.map((energy, i) => energy - after[i]);
  const correlation = correlationTest(
    before,
    points.map(({ change }) => Math.abs(change)),
  );
  if (people < LEAST_IN_ARM || !correlation || Math.abs(correlation.r) === 1 || standardDeviation(drops) < 1e-12)
    return null;
  const summary = (values: number[]) => ({
    mean: mean(values),
    standardError: standardDeviation(values) / Math.sqrt(people),
  });
  return {
    arm: name,
    control,
    people,
    directions: directionsOf(points),
    correlation,
    energyBefore: summary(before),
    energyAfter: summary(after),
    drop: tTest(mean(drops), summary(drops).standardError, people - 1),
    d: standardisedMeanChange(mean(drops) / standardDeviation(drops), people).value,
  };
}

function pool(effects: Effect[], back: (value: number) => number): Pooled {
  const by = (method: 'REML' | 'DL'): MetaAnalysis => {
    const pooled = metaAnalysis(effects, method);
    return { ...pooled, estimate: back(pooled.estimate), lower: back(pooled.lower), upper: back(pooled.upper) };
  };
  return { reml: by('REML'), derSimonianLaird: by('DL') };
}

export interface ChangeAnalysis {
  change: Change;
  /** The answers of the arms in `change`, for resampling. */
  arms: Arm[];
  measure: Measure;
}

/** The paper's third test: does energy predict change, and does it fall? `omit` is told what cannot be tested. */
export function testChange(
  panel: Panel,
  beliefs: Answers,
  { couplings, meanWeights }: Omit<Measure, 'size'>,
  omit: LeaveOut,
): ChangeAnalysis | null {
  const { intervention, items } = panel;
  if (!intervention) {
    const lack = panel.arms ? 'no "intervention"' : 'no arms and no "intervention"';
    return omit('Energy and change', panel.waves.length > 1 ? `The study names ${lack}.` : 'It takes two waves.');
  }
  const measure = { size: items.length, couplings, meanWeights };
  const tested = collectArms(panel, intervention, beliefs).flatMap((arm) => {
    const outcomes = outcomesOf(arm, measure);
    const points = Array.from(arm.people, (person, row): Point => {
      const [energyBefore, energyAfter, change] = outcomes.subarray(3 * row, 3 * row + 3);
      return { person, energyBefore, energyAfter, change: tidy(change) };
    });
    const summary = describeArm(arm, points);
    if (!summary)
      omit(
        `The arm ${quote(arm.name)}`,
        `It takes ${LEAST_IN_ARM} people with an energy before and after, who differ in energy and in change.`,
      );
    return summary ? [{ arm, points, summary }] : [];
  });
  const treated = tested.filter(({ arm }) => !arm.control);
  if (treated.length === 0) return omit('Energy and change', 'No arm beside the control can be tested.');
  const summaries = treated.map(({ summary }) => summary);
  const change: Change = {
    before: intervention.before,
    after: intervention.after,
    items: items.flatMap((_, item) => (meanWeights[item] ? [item] : [])),
    directions: directionsOf(treated.flatMap(({ points }) => points)),
    arms: tested.map(({ summary }) => summary),
    correlation: pool(
      summaries.map(({ correlation, people }) => fisherZ(correlation.r, people)),
      Math.tanh,
    ),
    drop: pool(
      summaries.map(({ drop, people }) => standardisedMeanChange(drop.t / Math.sqrt(people), people)),
      Number,
    ),
    regression: null,
    points: tested.flatMap(({ points }, arm) => points.map((point) => ({ ...point, arm }))),
  };
  change.regression =
    regressChange(change, panel, beliefs) ??
    omit(
      'The regression of change',
      'It has too many terms for the people with every covariate, or fits them exactly.',
    );
  return { change, arms: tested.map(({ arm }) => arm), measure };
}
