import type { Item } from '@beliefspace/core';
import type {
  ArmEffects,
  Comparison,
  GroupComparison,
  Resampling,
  SpaceComparison,
  TemperatureChange,
} from './inference.js';
import type { Lagged } from './lagged.js';
import type { GlassoNetwork, ItemMatrix, Network, Specification } from './model.js';
import type { Change, Checks, FeltDissonance } from './paper.js';
import type { Differences, Ising, Planning } from './survey.js';

export interface Settings {
  /** The level for pruning and step-up. */
  alpha: number;
  /** `fiml` keeps people with missing answers; `listwise` drops them, as the paper does. */
  missing: 'fiml' | 'listwise';
  model: 'gaussian' | 'ising';
  /** What the Gaussian model's couplings are the partial correlations of. */
  correlation: 'pearson' | 'spearman' | 'polychoric';
  resamples: number;
  seed: number;
}

export interface Sample {
  /** People in the file. */
  read: number;
  /** People analysed. */
  people: number;
  /** People with every answer at every wave. */
  complete: number;
  /** The share of the analysed people's answers that is missing. */
  missingShare: number;
  /** The size that each wave has in the likelihood. */
  waveSizes: number[];
  /** Under survey weights, their column and Kish's effective sample size. */
  weights?: { column: string; effective: number };
}

/** A conclusion in plain words. */
export interface Finding {
  topic:
    | 'network'
    | 'communities'
    | 'lags'
    | 'arms'
    | 'temperature'
    | 'feltDissonance'
    | 'energyPredictsChange'
    | 'energyFalls'
    | 'groups'
    | 'waves'
    | 'space';
  /** `untested` where the design, or a run without resampling, allows no verdict. */
  verdict: 'found' | 'not found' | 'untested';
  text: string;
  /** What this design cannot tell apart. */
  caveat?: string;
}

/** Records an analysis that the data cannot support, and stands in for its result. */
export type LeaveOut = (analysis: string, reason: string) => null;

/** The whole analysis of a panel. It is plain JSON, and holds no NaN. */
export interface NetworkResult {
  formatVersion: 1;
  settings: Settings;
  /** The items' names. Every list over items has this order. */
  items: string[];
  scales: Item[];
  waves: string[];
  /** The ids of the people analysed. Every list over people has this order. */
  people: string[];
  sample: Sample;
  /** What was assumed where the study file was silent or absent. */
  assumptions: string[];
  /** The analyses that the data cannot support. */
  omitted: { analysis: string; reason: string }[];
  /** The items that were left out, since they are a sum or mean of others or nearly constant. */
  droppedItems: { item: string; reason: string }[];
  /** The items that run against the others of their kind. The findings reverse them in the mean belief. */
  contraryItems: number[];
  findings: Finding[];
  /** The paper's estimates. Eight for a panel, each constraint dense and then sparse; the dense and the pruned model for one wave. */
  specifications: Specification[];
  /** The position of the specification with the least BIC. */
  best: number;
  network: Network;
  /** Under the Ising model. */
  ising: Ising | null;
  /** Under Spearman's or polychoric correlations: they, and the factor by which they had to shrink to fit together. */
  correlations: { values: ItemMatrix; shrinkage: number } | null;
  /** Each item's community, numbered from 1. An item without couplings is alone in one. */
  communities: number[];
  /** The share of each item's variance that the others explain in held-out people; in a Gaussian panel, of that within people. */
  predictability: number[];
  differences: Differences;
  /** With resampling, or with an option of planning, where the network has a coupling. */
  planning: Planning | null;
  /** For three or more waves, where there are enough people. */
  lagged: Lagged | null;
  /** For one wave. */
  glasso: GlassoNetwork | null;
  /** What `feltDissonance` and `change` rest on: as `network.energies`, but for a panel with the paper's couplings. */
  energies: (number | null)[][];
  /** The sum of the beliefs, in the same layout. */
  beliefSums: (number | null)[][];
  /** Each belief's mean energy H_i in the network, by wave and item; null for a wave at which nobody has an energy. */
  beliefEnergies: (number[] | null)[];
  /** By person and item, on [-1, 1], at the person's last wave with an energy. Simulations start here. */
  latestAnswers: (number[] | null)[];
  feltDissonance: FeltDissonance | null;
  change: Change | null;
  checks: Checks;
  /** Null without a control arm. */
  armEffects: ArmEffects | null;
  /** Null for one wave. */
  temperatureChange: TemperatureChange | null;
  resampling: Resampling | null;
  groupComparison: GroupComparison | null;
  /** Of single waves' networks between people. Its `groups` are the waves. */
  waveComparison: Comparison | null;
  spaceComparison: SpaceComparison | null;
}
