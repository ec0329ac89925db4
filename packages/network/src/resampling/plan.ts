import type { Panel } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
import type { ChangeAnalysis } from '../paper/change.js';
import type { Settings } from '../result/analysis.js';
import type { ResamplingPlan } from './block.js';
import { drawEffects, type Experiment, prepareExperiment } from './energy-effects.js';
import { STREAMS } from './streams.js';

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

/** Plans the resampling. An experiment that cannot be analysed even once is left out. */
export function planResampling(
  panel: Panel,
  {
    change,
    ...network
  }: Pick<ResamplingPlan, 'networks' | 'communities' | 'centrality'> & { change: ChangeAnalysis | null },
  { seed, resamples }: Settings,
): ResamplingPlan {
  const experiment = change ? planExperiment(panel, change, seed) : undefined;
  return { seed, resamples, people: panel.people.length, size: panel.items.length, ...network, experiment };
}
