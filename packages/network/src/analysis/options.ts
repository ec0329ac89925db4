import { InputError, type JobOptions, option } from '@beliefspace/core';
import type { Block, ResamplingPlan } from '../resampling/block.js';
import type { Settings } from '../result/analysis.js';
import type { SideRunner } from './side-fits.js';

/** Runs blocks 0 to `countBlocks(plan)` - 1 of `resampleBlock`, anywhere, and returns their results in that order. */
export type BlockRunner = (plan: ResamplingPlan, options: JobOptions) => Promise<Block[]>;

export interface AnalysisOptions extends JobOptions {
  /** The level for pruning and step-up, between 0 and 1. Default: 0.01. */
  alpha?: number;
  /** Default: `fiml`. */
  missing?: Settings['missing'];
  /** Default: `ising` where every item has two answers, unless `correlation` or `glasso` is given; else `gaussian`. */
  model?: Settings['model'];
  /** `polychoric` also takes binary and continuous items. Default: `pearson`. */
  correlation?: Settings['correlation'];
  /** The labels of two or more waves whose networks are compared. Default, with resampling: both of a panel of two. */
  compareWaves?: readonly string[];
  /** A number of people to plan a study for, beside the usual ones. */
  planPeople?: number;
  /** The fall in temperature to plan for, as a share between 0 and 1. Default: 0.1. */
  temperatureChange?: number;
  /** From 0, which skips resampling, to 20,000, or fewer above 50 items. Default: 1,000. */
  resamples?: number;
  /** Default: 1. */
  seed?: number;
  /** Makes EBICglasso, in place of the pruned model, the network of a one-wave survey. Default: false. */
  glasso?: boolean;
  /** Whether items that are nearly constant, or a sum or mean of others, are left out. Default: true. */
  screen?: boolean;
  /** Whether resampling also drops people to test centrality. Default: true. */
  stability?: boolean;
  /** Default: one block after the other, on this thread. */
  runBlocks?: BlockRunner;
  /** On large data, fits the paper's other models meanwhile. Default: they come last, on this thread. */
  runAside?: SideRunner;
}

const MOST_RESAMPLES = 20_000;

/** Every resample's couplings are kept until the end. */
const MOST_KEPT_COUPLINGS = 25e6;

/** Fills in the defaults, and refuses a setting out of range for this many items. The answers settle `model` later. */
export function settingsOf(
  {
    alpha = 0.01,
    missing = 'fiml',
    resamples = 1000,
    seed = 1,
    model = 'gaussian',
    correlation = 'pearson',
    planPeople,
    temperatureChange,
  }: AnalysisOptions,
  items = 2,
): Settings {
  const most = Math.min(MOST_RESAMPLES, Math.floor(MOST_KEPT_COUPLINGS / ((items * (items - 1)) / 2)));
  if (!(alpha > 0 && alpha < 1))
    throw new InputError(option('alpha'), ` is ${alpha}. Give a level between 0 and 1, such as 0.01.`);
  if (missing !== 'fiml' && missing !== 'listwise')
    throw new InputError(option('missing'), ` is "${missing}". Give fiml or listwise.`);
  if (!Number.isInteger(resamples) || resamples < 0 || resamples > most) {
    throw new InputError(option('resamples'), ` is ${resamples}. Give a whole number from 0 to ${most}.`);
  }
  if (model !== 'gaussian' && model !== 'ising')
    throw new InputError(option('model'), ` is "${model}". Give gaussian or ising.`);
  if (!['pearson', 'spearman', 'polychoric'].includes(correlation))
    throw new InputError(option('correlation'), ` is "${correlation}". Give pearson, spearman or polychoric.`);
  if (planPeople !== undefined && !(Number.isInteger(planPeople) && planPeople > items + 1))
    throw new InputError(option('planPeople'), ` is ${planPeople}. Give a whole number above ${items + 1}.`);
  if (temperatureChange !== undefined && !(temperatureChange > 0 && temperatureChange < 1))
    throw new InputError(
      option('temperatureChange'),
      ` is ${temperatureChange}. Give a share between 0 and 1, such as 0.1.`,
    );
  return { alpha, missing, model, correlation, resamples, seed };
}
