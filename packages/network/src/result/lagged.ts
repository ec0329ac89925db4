import type { ItemMatrix, TestedPair } from './model.js';

/** The estimates of the panel vector-autoregressive model, all unpruned and for answers on [-1, 1]. */
export interface LaggedMatrices {
  /** `beta[i][j]` is the effect of a person's deviation on item j on their deviation on item i at the next wave. */
  beta: ItemMatrix;
  /** The partial correlations within a wave, of what the wave before does not explain. */
  contemporaneous: ItemMatrix;
  /** The network of people's lasting levels. An item in which people show no clear lasting difference has zeros. */
  between: ItemMatrix;
  betweenCovariance: ItemMatrix;
  logLikelihood: number;
}

export interface Lagged extends LaggedMatrices {
  /** Whether `between` holds partial correlations. Where some lasting level follows from the others, it holds plain ones. */
  betweenPartial: boolean;
  /**
   * Under `missing: 'listwise'`, the matrices and `logLikelihood` are those of psychonetrics's `panelgvar`, with one mean
   * and temperature for all waves. The tests below and the network always let those change.
   */
  stationary: boolean;
  /** The effect of item `from` on item `to` at the next wave, for every two items in both directions. */
  crossLags: TestedPair[];
  /** That of each item on itself. */
  autoregressions: TestedPair[];
  betweenEdges: TestedPair[];
}
