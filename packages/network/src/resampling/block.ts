import { columnMoments, createRandom, type Moments, mean, type Random, shuffle } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { residualScores, type Scores, spreadScores } from '../analysis/scores.js';
import { impute } from '../missing/fill.js';
import { type GapModel, refitGapModel } from '../missing/imputation.js';
import { centrality } from '../model/centrality.js';
import { attempt } from '../model/failure.js';
import { type Fit, fitWaves } from '../model/fit.js';
import { fitGlasso } from '../model/glasso.js';
import { completeGraph, pairValues } from '../model/graph.js';
import { significantEdges } from '../model/search.js';
import type { Centrality } from '../result/model.js';
import { drawEffects, type Experiment } from './energy-effects.js';
import { drawPermutation, type Groups } from './groups.js';
import { compareCentrality, DROPPED } from './stability.js';

/** All that a block of resamples needs. It survives `structuredClone` and `v8.serialize`. */
export interface ResamplingPlan {
  seed: number;
  resamples: number;
  answers: Answers;
  gapModel?: GapModel;
  /** Each person's arm, numbered from 0. */
  arms: Int32Array;
  /** The z that keeps an edge, or `glasso` where EBICglasso chooses the edges. */
  selection: number | 'glasso';
  /** The whole sample's, which subsamples are compared with. Absent where stability is not wanted. */
  centrality?: Centrality;
  experiment?: Experiment;
  groups?: Groups;
}

/** What one resample of people gives. */
export interface Draw {
  /** Unpruned, in the order of `allPairs`; `selected` is 1 for each that is kept. */
  couplings: number[];
  selected: number[];
  /** The logarithm of each wave's temperature of total spread. */
  logTemperatures: number[];
  effects: number[];
}

/** The results of one block, as plain JSON. A null is a resample whose fit failed. */
export interface Block {
  draws: (Draw | null)[];
  subsamples: { level: number; correlations: number[] }[];
  permutations: (number[] | null)[];
}

/** The streams of random numbers under one seed. */
export const STREAMS = { resample: 1, imputation: 2, nullExperiment: 3, groups: 4 } as const;

/** A resample's error dwarfs this. */
const TOLERANCE = 1e-5;

/** Each block has its own imputation, which is costly: 200 resamples make 20 blocks, and 1,000 make 25. */
function blockSize(resamples: number): number {
  return Math.min(40, Math.max(10, Math.ceil(resamples / 25)));
}

export function countBlocks({ resamples }: ResamplingPlan): number {
  return Math.ceil(resamples / blockSize(resamples));
}

/** How often each person is drawn into a resample. */
export function drawWeights(people: number, random: Random): Int32Array {
  const weights = new Int32Array(people);
  for (let i = 0; i < people; i++) weights[random.integer(people)]++;
  return weights;
}

/** The model with shared, unpruned couplings and free scalings. */
export function fitDense(waves: Moments[]): Fit {
  return fitWaves({ waves }, completeGraph(waves[0].mean.length), undefined, TOLERANCE);
}

export function logTemperatures(waves: Moments[]): number[] {
  return fitDense(waves).scalings.map((delta) => Math.log(mean(delta)));
}

/** The sparse couplings that one round of pruning, or EBICglasso, makes of a dense fit. */
export function selectCouplings(dense: Fit, selection: ResamplingPlan['selection']): Float64Array {
  if (selection === 'glasso') return fitGlasso(dense.waves[0]).couplings;
  return fitWaves(dense, significantEdges(dense, selection), dense, TOLERANCE).couplings;
}

/** The scores that a block resamples. Gaps are imputed once per block, from a model fitted to a resample of its own. */
function blockScores(
  { answers, gapModel, arms, seed }: ResamplingPlan,
  block: number,
): { residuals: Scores; spreads?: Scores } {
  const random = createRandom(seed, STREAMS.imputation, block);
  const whole = gapModel
    ? impute(answers, refitGapModel(answers, gapModel, drawWeights(answers.people, random)), random)
    : answers;
  return { residuals: residualScores(whole), spreads: answers.waves > 1 ? spreadScores(whole, arms) : undefined };
}

/** Runs block number `block`, from 0 to `countBlocks(plan)` - 1. The result depends on the arguments alone. */
export function resampleBlock(plan: ResamplingPlan, block: number): Block {
  const { seed, resamples, selection, experiment, groups } = plan;
  const { people, size } = plan.answers;
  const scores = attempt(() => blockScores(plan, block));
  const momentsOf = (tables: Scores, weights: Int32Array): Moments[] =>
    tables.map((table) => columnMoments(table, size, weights));
  const draw = (residuals: Scores, spreads: Scores | undefined, weights: Int32Array): Draw | null => {
    const dense = fitDense(momentsOf(residuals, weights));
    const kept =
      selection === 'glasso'
        ? selectCouplings(dense, selection)
        : Float64Array.from(significantEdges(dense, selection));
    const logs = spreads ? logTemperatures(momentsOf(spreads, weights)) : [];
    const effects = experiment ? drawEffects(experiment, weights) : [];
    if (![...logs, ...effects].every(Number.isFinite)) return null;
    const selected = Array.from(pairValues(kept, size), (value) => Number(value !== 0));
    return { couplings: Array.from(pairValues(dense.couplings, size)), selected, logTemperatures: logs, effects };
  };
  const result: Block = { draws: [], subsamples: [], permutations: [] };
  const first = block * blockSize(resamples);
  for (let index = first; index < Math.min(resamples, first + blockSize(resamples)); index++) {
    const random = createRandom(seed, STREAMS.resample, index);
    result.draws.push(scores && attempt(() => draw(scores.residuals, scores.spreads, drawWeights(people, random))));
    if (groups)
      result.permutations.push(attempt(() => drawPermutation(groups, createRandom(seed, STREAMS.groups, index))));
    if (!scores || !plan.centrality) continue;
    const level = index % DROPPED.length;
    const kept = shuffle(new Int32Array(people).fill(1, Math.round(DROPPED[level] * people)), random);
    const part = attempt(() =>
      centrality(selectCouplings(fitDense(momentsOf(scores.residuals, kept)), selection), size),
    );
    result.subsamples.push({ level, correlations: compareCentrality(part, plan.centrality) });
  }
  return result;
}
