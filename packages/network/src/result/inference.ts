import type { CorrelationTest } from '@beliefspace/stats';
import type { ItemMatrix, Pair } from './model.js';

// What resampling people gives. The findings rest on these.

/** An estimate with its 95% interval and a two-sided p-value, which is never below 1 / (resamples + 1). */
export interface Interval {
  estimate: number;
  lower: number;
  upper: number;
  p: number;
}

/** Change in total spread: the temperature of answers centred by wave and arm, which keep the person means. */
export interface TemperatureChange {
  /** Tests that all waves have one temperature. */
  p: number;
  /** One per wave. */
  temperatures: number[];
  /** Each later wave's temperature over the first wave's; `p` tests against 1. */
  ratios: (Interval & { wave: number })[];
}

/** An unpruned coupling: within people for a panel, between people for one wave. */
export interface CouplingInterval extends Pair, Interval {
  /** Corrected for testing all pairs. */
  adjustedP: number;
  /** The share of resamples in which pruning, or EBICglasso, keeps the edge. */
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
}

/** A permutation test of two groups' unpruned networks. */
export interface GroupComparison {
  column: string;
  groups: { name: string; people: number; globalStrength: number; couplings: ItemMatrix }[];
  permutations: number;
  failed: number;
  /** The largest difference in any coupling. */
  structure: { difference: number; p: number };
  /** The first group's sum of absolute couplings minus the second's. */
  globalStrength: { difference: number; p: number };
  edges: (Pair & { difference: number; p: number; adjustedP: number })[];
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
