import { InputError, option, quote, quoteSome } from '@beliefspace/core';
import { toRows } from '@beliefspace/stats';
import { pairValues } from '../model/graph.js';
import type { NetworkResult, Settings } from '../result/analysis.js';
import { testDifferences } from '../structure/differences.js';
import { predictability } from '../structure/predictability.js';
import { type Answers, selectWaves } from './answers.js';
import type { Fitted } from './network.js';

/** The positions of the waves to compare: those named or, with resampling, both of two. */
export function chooseWaves(
  labels: readonly string[],
  named: readonly string[] | undefined,
  { resamples }: Settings,
): number[] | null {
  if (!named) return labels.length === 2 && resamples > 0 ? [0, 1] : null;
  const unknown = named.find((label) => !labels.includes(label));
  if (unknown === undefined && new Set(named).size > 1)
    return [...new Set(named)].map((label) => labels.indexOf(label));
  throw new InputError(
    option('compareWaves'),
    unknown === undefined ? ' takes two waves or more.' : ` names ${quote(unknown)}, which is no wave.`,
    labels.length > 1 ? ` The waves are ${quoteSome(labels)}.` : ' This survey has only one.',
  );
}

export function describeStructure(
  { estimate, couplings, lasso, correlated }: Fitted,
  answers: Answers,
): Pick<NetworkResult, 'ising' | 'correlations' | 'predictability' | 'differences'> {
  const { size } = answers;
  return {
    ising: lasso?.ising ?? null,
    correlations: correlated
      ? { values: toRows(correlated.correlations, size), shrinkage: correlated.shrinkage }
      : null,
    predictability: predictability(lasso ? selectWaves(answers, [0]) : answers).map(
      (linear, item) => lasso?.explained[item] ?? linear,
    ),
    differences: testDifferences(estimate, pairValues(couplings, size)),
  };
}
