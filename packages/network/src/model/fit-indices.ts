import { noncentralChiSquareTail, solveFalling } from '@beliefspace/stats';
import type { Specification } from '../result/model.js';

/** What a model of some data is measured against. */
export interface Baselines {
  size: number;
  waves: number;
  /** The waves' sizes added up. */
  count: number;
  /** The log-likelihoods of the model with every parameter free, and of the one with independent items. */
  saturated: number;
  independent: number;
}

type FitIndices = Omit<Specification, 'constraints' | 'sparse' | 'temperatures' | 'couplings' | 'scalings'>;

/** Chi-square, information criteria and fit indices. RMSEA carries the factor sqrt(waves) of multi-group models. */
export function fitIndices(logLikelihood: number, parameters: number, baselines: Baselines): FitIndices {
  const { size, waves, count, saturated, independent } = baselines;
  const df = (waves * size * (size + 3)) / 2 - parameters;
  const chiSquare = df === 0 ? 0 : Math.max(0, 2 * (saturated - logLikelihood));
  const baseline = 2 * (saturated - independent);
  const baselineDf = (waves * size * (size - 1)) / 2;
  const excess = Math.max(0, chiSquare - df);
  const toRmsea = (noncentrality: number): number => Math.sqrt((waves * noncentrality) / (df * count));
  const limit = (level: number): number =>
    toRmsea(solveFalling((shift) => 1 - noncentralChiSquareTail(chiSquare, df, shift), level, 0, 1e-7));
  return {
    df,
    parameters,
    logLikelihood,
    bic: -2 * logLikelihood + parameters * Math.log(count),
    aic: -2 * logLikelihood + 2 * parameters,
    chiSquare,
    cfi: excess === 0 ? 1 : 1 - excess / Math.max(excess, baseline - baselineDf),
    tli: df === 0 ? null : (baseline / baselineDf - chiSquare / df) / (baseline / baselineDf - 1),
    rmsea: df === 0 ? null : toRmsea(excess),
    rmseaInterval: df === 0 ? null : [limit(0.95), limit(0.05)],
  };
}
