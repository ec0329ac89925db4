import { mean } from '@beliefspace/stats';
import type { Estimate } from '../analysis/estimate.js';
import { spreadMoments } from '../analysis/scores.js';
import { allPairs, pairValues } from '../model/graph.js';
import type { NetworkResult } from '../result/analysis.js';
import type { CouplingInterval, EnergyEffect, EnergyEffects, TemperatureChange } from '../result/inference.js';
import type { Change } from '../result/paper.js';
import { type Block, type Draw, fitDense, logTemperatures, type ResamplingPlan } from './block.js';
import { drawEffects } from './energy-effects.js';
import { summariseGroups } from './groups.js';
import { testFamily, transform } from './intervals.js';
import { summariseStability } from './stability.js';

/** Intervals are formed on Fisher's z scale. */
function summariseCouplings({ moments, completed }: Estimate, draws: readonly Draw[]): CouplingInterval[] {
  // An imputed table has everybody at every wave, so the estimate that resamples scatter around weighs the waves alike.
  const { couplings, size } = fitDense(moments.map((wave) => ({ ...wave, count: completed.people })));
  const estimates = Array.from(pairValues(couplings, size), Math.atanh);
  const tests = testFamily(estimates, (k) =>
    Float64Array.from(draws, (draw) => Math.atanh(draw.couplings[k]) - estimates[k]),
  );
  return allPairs(size).map((pair, k) => ({
    ...pair,
    ...transform(tests[k], Math.tanh),
    adjustedP: tests[k].adjustedP,
    selected: mean(draws.map(({ selected }) => selected[k])),
  }));
}

/** The test of any change is that of the most distinct pair of waves, corrected for all pairs. */
function summariseTemperature(logs: number[], draws: readonly Draw[]): TemperatureChange {
  const pairs = allPairs(logs.length);
  const gap = (values: number[], k: number): number => values[pairs[k].to] - values[pairs[k].from];
  const tests = testFamily(
    pairs.map((_, k) => gap(logs, k)),
    (k) => Float64Array.from(draws, (draw) => gap(draw.logTemperatures, k) - gap(logs, k)),
  );
  return {
    p: Math.min(...tests.map(({ adjustedP }) => adjustedP)),
    temperatures: logs.map(Math.exp),
    ratios: logs.slice(1).map((_, k) => ({ wave: k + 1, ...transform(tests[k], Math.exp) })),
  };
}

function summariseEffects(whole: number[], change: Change, draws: readonly Draw[]): EnergyEffects {
  const published = [Math.atanh(change.correlation.reml.estimate), change.drop.reml.estimate];
  const tests = testFamily([...published, ...whole.slice(2)], (k) =>
    Float64Array.from(draws, ({ effects }) => effects[k] - whole[k]),
  );
  const effect = (k: number, back: (value: number) => number): EnergyEffect => {
    const expected = published[k] - whole[2 + k];
    const above = (gap: number): number => back(expected + gap) - back(expected);
    const overControl = tests.length > 4 ? transform(tests[4 + k], above) : null;
    return {
      observed: transform(tests[k], back),
      expected: back(expected),
      excess: transform(tests[2 + k], above),
      overControl,
    };
  };
  return { predictsChange: effect(0, Math.tanh), falls: effect(1, Number) };
}

type Inference = Pick<NetworkResult, 'resampling' | 'temperatureChange' | 'groupComparison'>;

/** Sums up the blocks. A part of which every resample failed is null. */
export function summariseBlocks(
  plan: ResamplingPlan,
  blocks: readonly Block[],
  estimate: Estimate,
  change: Change | null,
): Inference {
  const { resamples, answers, arms, experiment, groups } = plan;
  const draws = blocks.flatMap((block) => block.draws).filter((draw) => draw !== null);
  const permutations = blocks.flatMap((block) => block.permutations).filter((draw) => draw !== null);
  const groupComparison =
    groups && permutations.length > 0 ? summariseGroups(groups, permutations, resamples - permutations.length) : null;
  if (draws.length === 0) return { resampling: null, temperatureChange: null, groupComparison };
  const everybody = new Int32Array(answers.people).fill(1);
  return {
    resampling: {
      resamples,
      failed: resamples - draws.length,
      couplings: summariseCouplings(estimate, draws),
      energyEffects: experiment && change ? summariseEffects(drawEffects(experiment, everybody), change, draws) : null,
      stability: plan.centrality ? summariseStability(blocks.flatMap((block) => block.subsamples)) : [],
    },
    temperatureChange:
      answers.waves > 1 ? summariseTemperature(logTemperatures(spreadMoments(estimate.completed, arms)), draws) : null,
    groupComparison,
  };
}
