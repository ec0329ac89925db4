import type { CorrelationTest, MetaAnalysis, TTest } from '@beliefspace/stats';
import type { ItemMatrix } from './model.js';

// The paper's tests and checks, computed as published. Their p-values test against zero.

/** Energy against felt dissonance at one wave. A correlation is null where too few people give one. */
export interface FeltDissonanceWave {
  wave: number;
  /** Null unless the score is a mean or sum of several terms. */
  cronbachAlpha: number | null;
  overall: CorrelationTest | null;
  /** Among people whose beliefs sum to less than zero. */
  negative: CorrelationTest | null;
  /** Among the others. */
  positive: CorrelationTest | null;
}

export interface FeltDissonance {
  waves: FeltDissonanceWave[];
  /** By person and wave. */
  scores: (number | null)[][];
}

/** The shares of people whose mean belief rose, fell or stayed. */
export interface Directions {
  up: number;
  down: number;
  same: number;
}

export interface ArmChange {
  arm: string;
  /** The control arm is shown, but not pooled. */
  control: boolean;
  people: number;
  directions: Directions;
  /** Energy before against absolute change. */
  correlation: CorrelationTest;
  energyBefore: { mean: number; standardError: number };
  energyAfter: { mean: number; standardError: number };
  /** The paired test of energy before minus energy after. */
  drop: TTest;
  /** The standardised mean change, positive where energy fell. */
  d: number;
}

export interface Pooled {
  reml: MetaAnalysis;
  derSimonianLaird: MetaAnalysis;
}

/** Absolute change regressed on the drop in energy, the arm, the mean belief before, and the covariates. */
export interface ChangeRegression {
  people: number;
  rSquared: number;
  /** The first term is the drop in energy. */
  terms: (TTest & { term: string })[];
  /** The fitted absolute change at the mean drop, with the other terms at their sample values. */
  atMean: { drop: number; change: number };
}

export interface Change {
  /** Positions among the waves. */
  before: number;
  after: number;
  /** The items whose mean is the belief that changes: the moral ones, or else all. */
  items: number[];
  /** Over the pooled arms. */
  directions: Directions;
  arms: ArmChange[];
  /** `estimate`, `lower` and `upper` are correlations; the other fields are on Fisher's z scale. */
  correlation: Pooled;
  drop: Pooled;
  regression: ChangeRegression | null;
  /** One per person in the arms. `arm` is a position in `arms`; `change` has its sign. */
  points: { person: number; arm: number; energyBefore: number; energyAfter: number; change: number }[];
}

/** The shape of the first principal component of the scores that the model is fitted to, standardised. */
export interface Normality {
  skewness: number;
  excessKurtosis: number;
  /** Points of a normal probability plot. */
  quantiles: { normal: number; observed: number }[];
  histogram: { from: number; to: number; density: number }[];
  items: { skewness: number; excessKurtosis: number }[];
}

export interface VarianceCheck {
  /** Per item: the variance over waves, averaged over people. */
  within: number[];
  /** Per item: the variance over people, averaged over waves. */
  between: number[];
  correlation: CorrelationTest | null;
}

export interface MultilevelCheck {
  /** Correlations over all rows. */
  uncorrected: ItemMatrix;
  /** Correlations within people. */
  corrected: ItemMatrix;
  meanUncorrected: number;
  meanCorrected: number;
  /** Between the two, over pairs of items. */
  correlation: CorrelationTest | null;
}

/** From the network that includes the target belief. */
export interface ImportanceCheck {
  target: string;
  items: { item: number; importance: number; strength: number; couplingToTarget: number }[];
  strength: CorrelationTest | null;
  /** Of importance with the size of the coupling. */
  couplingToTarget: CorrelationTest | null;
}

export interface Checks {
  normality: Normality;
  variances: VarianceCheck | null;
  multilevel: MultilevelCheck | null;
  importance: ImportanceCheck | null;
}
