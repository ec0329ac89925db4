import type { CorrelationTest } from '@beliefspace/stats';
import type { Interval, ItemMatrix, Network, Pair, TestedPair } from './model.js';

// The tests that the findings rest on.

/** Change in total spread: the temperature of the latent answers, centred by wave and arm. They keep the person means. */
export interface TemperatureChange {
  /** Tests that all waves have one temperature. */
  p: number;
  /** One per wave. */
  temperatures: number[];
  /** Each later wave's temperature over the first wave's; `p` tests against 1. */
  ratios: (Interval & { wave: number })[];
  /** The items that the test rests on: those with three or more grades in use at every wave. */
  items: number[];
  /** Of the last ratio's logarithm: its standard error under normal tails, and how it correlates with that under heavy ones. */
  error: { standard: number; correlation: number };
}

/** An arm's effect against the control, as a difference of means on the scale from -1 to 1. */
export interface ArmEffect extends Interval {
  arm: string;
  people: number;
  /** Corrected for the number of arms, by Holm's method. */
  adjustedP: number;
  /** The difference over the pooled standard deviation. */
  d: number;
  /** The same test for each item alone; null where it does not vary. */
  byItem: (Interval | null)[];
}

/** Each arm's change in the mean belief against the control's, by Welch's test. For one wave, the mean belief itself. */
export interface ArmEffects {
  control: { arm: string; people: number };
  /** Positions among the waves. */
  before: number | null;
  after: number;
  /** The items whose mean is the belief: the moral ones, or else all. */
  items: number[];
  arms: ArmEffect[];
}

/** An unpruned coupling of the network. */
export interface CouplingInterval extends TestedPair {
  /** The share of resamples in which pruning, or the lasso, keeps the edge. */
  selected: number;
}

/** One of the paper's energy effects, against what the same people would show without dissonance. */
export interface EnergyEffect {
  /** The paper's pooled estimate (REML), with a resampled interval; its `p` tests against zero. */
  observed: Interval;
  /** What regression to the mean, the scale's ends, the arms' shifts and a change in temperature give alone. */
  expected: number;
  /** Observed minus expected. Dissonance predicts a positive excess. */
  excess: Interval;
  /** The excess in the other arms minus that in the control arm, where there is one. */
  overControl: Interval | null;
}

export interface EnergyEffects {
  /** A correlation: energy before against absolute change. */
  predictsChange: EnergyEffect;
  /** A standardised mean change: energy before minus energy after. */
  falls: EnergyEffect;
}

/** How well one centrality's values survive dropping people. */
export interface Stability {
  measure: 'strength' | 'expectedInfluence' | 'closeness' | 'betweenness';
  /** The largest share dropped at which 95% of subsamples correlate at least .7 with the whole sample. */
  coefficient: number;
  /** The mean and the 5% quantile of that correlation. */
  levels: { dropped: number; mean: number; lower: number }[];
}

export interface Resampling {
  resamples: number;
  /** Resamples in which the model could not be fitted. They are left out. */
  failed: number;
  couplings: CouplingInterval[];
  energyEffects: EnergyEffects | null;
  stability: Stability[];
  /** For each item, the share of the resamples in which it stays in its community. */
  communities: number[];
}

/** Two of the compared networks, by their positions. */
interface Contrast {
  first: number;
  second: number;
}

interface GlobalTests {
  /** The largest difference in any coupling. `p` tests the largest in units of its standard error. */
  structure: { difference: number; p: number };
  /** The first network's sum of absolute couplings minus the second's. */
  globalStrength: { difference: number; p: number };
}

/** Tests of unpruned networks, each estimated from its own answers. Of three or more, the global tests are the clearest. */
export interface Comparison extends GlobalTests {
  method: Network['method'];
  /** `couplings` are unpruned, and `pruned` are those that pass their test at `alpha`. */
  groups: { name: string; people: number; globalStrength: number; couplings: ItemMatrix; pruned: ItemMatrix }[];
  /** The draws under the null, and how many of them failed. */
  permutations: number;
  failed: number;
  /** Each two networks. The p-values are corrected for their number. */
  contrasts: (Contrast & GlobalTests)[];
  /** For each contrast in turn, the first network's coupling minus the second's, with its 95% interval. */
  edges: (Contrast & Pair & { difference: number; lower: number; upper: number; p: number; adjustedP: number })[];
}

export interface GroupComparison extends Comparison {
  column: string;
  /** A person counts for the group that they named first. This many of them named another later. */
  changed: number;
}

/** For votes: the network beside a belief space. */
export interface SpaceComparison {
  /** Of coupling with similarity, over pairs of statements. Pairs are not independent, so `p` is only a guide. */
  correlation: CorrelationTest | null;
  /** `similarity` is the cosine between the two statements' directions from disagreeing to agreeing. */
  pairs: (Pair & { coupling: number; similarity: number })[];
  heldOutVotes: number;
  predictors: { predictor: string; accuracy: number; macroF1: number; auc: number | null }[];
}
