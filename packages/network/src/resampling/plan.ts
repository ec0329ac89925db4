import type { Panel } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import type { Estimate } from '../analysis/estimate.js';
import { impute } from '../missing/fill.js';
import { centrality } from '../model/centrality.js';
import { attempt } from '../model/failure.js';
import { criticalValue } from '../model/search.js';
import type { ChangeAnalysis } from '../paper/change.js';
import type { Settings } from '../result/analysis.js';
import { type ResamplingPlan, STREAMS, selectCouplings } from './block.js';
import { drawEffects, type Experiment, prepareExperiment } from './energy-effects.js';
import { type Groups, groupCouplings, prepareGroups } from './groups.js';

/** Centring an arm smaller than this would take off much of its people's own spread. */
const LEAST_CENTRED = 10;

/** Numbers the arms from 1, with 0 for everybody outside an arm that is large enough. */
function numberArms({ arms, people }: Panel): Int32Array {
  const counts = new Map<string | null, number>();
  for (const arm of arms ?? []) counts.set(arm, (counts.get(arm) ?? 0) + 1);
  const numbers = new Map([...counts].filter(([, count]) => count >= LEAST_CENTRED).map(([arm], at) => [arm, at + 1]));
  return Int32Array.from(people, (_, person) => numbers.get(arms?.[person] ?? null) ?? 0);
}

function planExperiment(panel: Panel, { arms, measure }: ChangeAnalysis, seed: number): Experiment | undefined {
  const split = { treated: arms.filter(({ control }) => !control), control: arms.find(({ control }) => control) };
  const experiment = prepareExperiment(
    measure,
    panel.items.map(({ levels }) => levels),
    split,
    createRandom(seed, STREAMS.nullExperiment),
  );
  return drawEffects(experiment, new Int32Array(panel.people.length).fill(1)).every(Number.isFinite)
    ? experiment
    : undefined;
}

/** Gaps are imputed once, from the model of both groups together, which is the hypothesis under test. */
function planGroups({ groups }: Panel, answers: Answers, { completed }: Estimate, seed: number): Groups | undefined {
  if (!groups) return undefined;
  const whole = completed.gaps ? impute(answers, completed.gaps.model, createRandom(seed, STREAMS.groups)) : answers;
  const prepared = prepareGroups(whole, groups.name, groups.values);
  return prepared.names.length === 2 && attempt(() => groupCouplings(prepared)) ? prepared : undefined;
}

/** Plans the resampling. An experiment or a pair of groups that cannot be analysed even once is left out. */
export function planResampling(
  panel: Panel,
  answers: Answers,
  estimate: Estimate,
  change: ChangeAnalysis | null,
  { seed, resamples, alpha, stability }: Settings & { stability: boolean },
): ResamplingPlan {
  const selection = estimate.method === 'glasso' ? 'glasso' : criticalValue(alpha);
  return {
    seed,
    resamples,
    answers,
    gapModel: estimate.completed.gaps?.model,
    arms: numberArms(panel),
    selection,
    centrality: stability ? centrality(selectCouplings(estimate.dense, selection), answers.size) : undefined,
    experiment: change ? planExperiment(panel, change, seed) : undefined,
    groups: planGroups(panel, answers, estimate, seed),
  };
}
