import { createRandom } from '@beliefspace/stats';
import { centrality } from '../model/centrality.js';
import { pairMatrix } from '../model/graph.js';
import type { Centrality } from '../result/model.js';
import { walktrap } from '../structure/walktrap.js';
import { drawEffects, type Experiment } from './energy-effects.js';
import { drawWeights, type NetworkSource, sampleNetworks } from './networks.js';
import { compareCentrality, DROPPED } from './stability.js';
import { STREAMS } from './streams.js';

/** All that a block of resamples needs. It survives `structuredClone` and `v8.serialize`. */
export interface ResamplingPlan {
  seed: number;
  resamples: number;
  people: number;
  /** The number of items. */
  size: number;
  networks: NetworkSource;
  /** The whole sample's. */
  communities: number[];
  /** The whole sample's, which subsamples are compared with. Absent where stability is not wanted. */
  centrality?: Centrality;
  experiment?: Experiment;
}

/** What one resample of people gives. */
export interface Draw {
  /** The positions, in `allPairs`, of the couplings that are kept. */
  selected: number[];
  communities: number[];
  effects: number[];
}

/** The results of one block, as plain JSON. A null is a resample whose fit failed. */
export interface Block {
  draws: (Draw | null)[];
  subsamples: { level: number; correlations: number[] }[];
}

/** A block has some work of its own, such as an imputation: 200 resamples make 20 blocks, and 1,000 make 25. */
function blockSize(resamples: number): number {
  return Math.min(40, Math.max(10, Math.ceil(resamples / 25)));
}

export function countBlocks({ resamples }: ResamplingPlan): number {
  return Math.ceil(resamples / blockSize(resamples));
}

/** Runs block number `block`, from 0 to `countBlocks(plan)` - 1. The result depends on the arguments alone. */
export function resampleBlock(plan: ResamplingPlan, block: number): Block {
  const { seed, resamples, people, size, experiment } = plan;
  const first = block * blockSize(resamples);
  const count = Math.min(resamples - first, blockSize(resamples));
  const networks = sampleNetworks(plan.networks, count, createRandom(seed, STREAMS.networks, block));
  const result: Block = { draws: [], subsamples: [] };
  for (let index = first; index < first + count; index++) {
    const kept = networks.resample();
    const effects = experiment
      ? drawEffects(experiment, drawWeights(people, createRandom(seed, STREAMS.resample, index)))
      : [];
    const selected: number[] = [];
    for (let k = 0; kept && k < kept.length; k++) if (kept[k] !== 0) selected.push(k);
    result.draws.push(
      kept && effects.every(Number.isFinite)
        ? { selected, communities: walktrap(pairMatrix(kept, size), size), effects }
        : null,
    );
  }
  for (let index = first; plan.centrality && index < first + count; index++) {
    const level = index % DROPPED.length;
    const kept = networks.subsample(DROPPED[level]);
    const part = kept && centrality(pairMatrix(kept, size), size);
    result.subsamples.push({ level, correlations: compareCentrality(part, plan.centrality) });
  }
  return result;
}
