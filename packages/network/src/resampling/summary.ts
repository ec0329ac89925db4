import type { EnergyEffect, EnergyEffects, Resampling } from '../result/inference.js';
import type { TestedPair } from '../result/model.js';
import type { Change } from '../result/paper.js';
import { itemStability } from '../structure/communities.js';
import type { Block, Draw, ResamplingPlan } from './block.js';
import { drawEffects } from './energy-effects.js';
import { testResampled, transform } from './intervals.js';
import { summariseStability } from './stability.js';

function summariseEffects(whole: number[], change: Change, draws: readonly Draw[]): EnergyEffects {
  const published = [Math.atanh(change.correlation.reml.estimate), change.drop.reml.estimate];
  const tests = [...published, ...whole.slice(2)].map((estimate, k) =>
    testResampled(
      estimate,
      Float64Array.from(draws, ({ effects }) => effects[k] - whole[k]),
    ),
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

/** Sums up the blocks, or gives null where every resample failed. */
export function summariseBlocks(
  { resamples, people, experiment, centrality, communities }: ResamplingPlan,
  blocks: readonly Block[],
  tests: readonly TestedPair[],
  change: Change | null,
): Resampling | null {
  const draws = blocks.flatMap((block) => block.draws).filter((draw) => draw !== null);
  if (draws.length === 0) return null;
  const kept = new Int32Array(tests.length);
  for (const { selected } of draws) for (const k of selected) kept[k]++;
  const everybody = new Int32Array(people).fill(1);
  return {
    resamples,
    failed: resamples - draws.length,
    couplings: tests.map((test, k) => ({ ...test, selected: kept[k] / draws.length })),
    energyEffects: experiment && change ? summariseEffects(drawEffects(experiment, everybody), change, draws) : null,
    communities: itemStability(
      communities,
      draws.map((draw) => draw.communities),
    ),
    stability: centrality ? summariseStability(blocks.flatMap((block) => block.subsamples)) : [],
  };
}
