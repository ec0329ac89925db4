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

export interface Edge extends Pair {
  /** Zero where the edge was pruned. */
  coupling: number;
  /** The model's own, which takes the waves as independent samples. Null for a pruned edge and under EBICglasso. */
  standardError: number | null;
  /** The expected gain in chi-square from freeing a pruned edge in all waves. Null for a free edge and for one wave. */
  modificationIndex: number | null;
}

/** One value per item. */
export interface Centrality {
  strength: number[];
  expectedInfluence: number[];
  /** Strength towards items of the other kind. Null unless there are both moral and social items. */
  bridgeStrength: number[] | null;
  closeness: number[];
  betweenness: number[];
}

/** The network on which energies, centrality and simulations rest. */
export interface Network {
  /** `search` is the paper's model: sparse, with shared couplings and means. One wave gives `pruned` or `glasso`. */
  method: 'search' | 'pruned' | 'glasso';
  /** Its position in `specifications`; null under EBICglasso. */
  specification: number | null;
  couplings: ItemMatrix;
  /** Every pair of items. */
  edges: Edge[];
  centrality: Centrality;
}

/** The graphical lasso at the penalty with the least extended BIC. */
export interface GlassoNetwork {
  lambda: number;
  ebic: number;
  edges: number;
  couplings: ItemMatrix;
}
