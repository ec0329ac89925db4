/** What the waves share. `all` adds the scalings, and so the temperature, to the couplings and means. */
export type Constraints = 'none' | 'couplings' | 'couplings+means' | 'all';

/** A square table over the items, in their order. */
export type ItemMatrix = number[][];

/** One fitted specification of Sigma = Delta (I - Omega)^-1 Delta, as the paper estimates it. */
export interface Specification {
  constraints: Constraints;
  sparse: boolean;
  df: number;
  parameters: number;
  logLikelihood: number;
  bic: number;
  aic: number;
  chiSquare: number;
  cfi: number;
  /** Null without degrees of freedom. */
  tli: number | null;
  rmsea: number | null;
  /** The 90% interval. */
  rmseaInterval: [number, number] | null;
  /** The mean scaling at each wave. */
  temperatures: number[];
  /** Omega: one matrix per wave, or a single one where the waves share it. */
  couplings: ItemMatrix[];
  /** The diagonal of Delta, by wave and item. */
  scalings: number[][];
}

/** A pair of items, by their positions, with `from` < `to`. */
export interface Pair {
  from: number;
  to: number;
}

/** An estimate with its 95% interval and a two-sided p-value. */
export interface Interval {
  estimate: number;
  lower: number;
  upper: number;
  p: number;
}

export interface TestedPair extends Pair, Interval {
  /** Corrected for testing all pairs, by Holm's method. */
  adjustedP: number;
}

export interface Edge extends Pair {
  /** Zero where the edge was pruned. */
  coupling: number;
  /** Null for a pruned edge and under a lasso. */
  standardError: number | null;
  /** The estimate before pruning, with its test. */
  unpruned: Interval & { adjustedP: number };
  /** In the paper's model, whose errors take the waves as independent samples. Null for one wave. */
  paper: { coupling: number; standardError: number | null } | null;
  /** The expected gain in chi-square from freeing an edge that the paper's model lacks. Otherwise null. */
  modificationIndex: number | null;
}

/** One value per item. */
export interface Centrality {
  strength: number[];
  expectedInfluence: number[];
  /** Strength towards the items of other kinds or, where the study names fewer than two, of other communities. */
  bridgeStrength: number[] | null;
  closeness: number[];
  betweenness: number[];
}

/** The network on which the findings, centrality and simulations rest. */
export interface Network {
  /**
   * `lagged`: within a wave, of the lagged model. `changes`: of people's changes. One wave gives `pruned` or `glasso`.
   * `ising` pools the waves. `search`, in results of the first release, is the paper's model.
   */
  method: 'lagged' | 'changes' | 'pruned' | 'glasso' | 'ising' | 'search';
  /** Under `changes`, how many waves apart the two ends of a change lie. */
  wavesApart?: number;
  /** Set where people are so few that a coupling holds constant only the items that predict either of its two. */
  neighbours?: true;
  /** The position in `specifications` of the paper's counterpart: sparse, with shared couplings. Null under a lasso. */
  specification: number | null;
  couplings: ItemMatrix;
  /** Every pair of items. */
  edges: Edge[];
  centrality: Centrality;
  /** The mean standard deviation of a belief given the others; under `lagged`, at the last wave. 1 under `ising`. */
  temperature: number;
  /** By person and wave; null where the person answered less than three quarters of the items. */
  energies: (number | null)[][];
  /** Their partial correlation with felt dissonance at each wave, given how extreme a person's answers are. */
  feltDissonance: { wave: number; people: number; r: number; p: number }[];
}

/** The graphical lasso at the penalty with the least extended BIC. */
export interface GlassoNetwork {
  lambda: number;
  ebic: number;
  edges: number;
  couplings: ItemMatrix;
}
