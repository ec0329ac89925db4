import type { Interval, ItemMatrix, TestedPair } from './model.js';

/** For answers x of 0 and 1, P(x) is proportional to exp(sum of threshold_i x_i + sum over i < j of weight_ij x_i x_j). */
export interface Ising {
  /** Log odds ratios, given the other items. They are the network's couplings. */
  weights: ItemMatrix;
  /** The intercepts of the items' regressions, as in IsingFit. With missing answers, the matched thresholds. */
  thresholds: number[];
  /** Those at which the model has each item's observed share of ones. Energies and simulations use them. */
  matchedThresholds: number[];
}

/** Tests of one estimate less another, before pruning. Each family is corrected by Holm's method. */
export interface Differences {
  /** Among the strongest couplings that the network keeps, by their positions in `network.edges`. */
  couplings: (Interval & { first: number; second: number; adjustedP: number })[];
  /** Item `from` less item `to`. Noise adds to a strength, and the interval and test allow for the most that it can add. */
  strength: TestedPair[];
  expectedInfluence: TestedPair[];
}

/** What a study of the same design would find, if the fitted network is the true one. */
export interface Planning {
  /** The fall in temperature, as a share. */
  temperatureChange: number;
  /** In rising order. One of them is this study's. */
  sizes: {
    people: number;
    /** The mean chance that a coupling of the network is kept. */
    couplings: number;
    /** The chance that the fall has p <= .05, between the first wave and the last or, for one wave, in a second sample. */
    temperature: number | null;
  }[];
}
