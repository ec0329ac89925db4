import { pText } from '@beliefspace/core';
import { sum } from '@beliefspace/stats';
import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, LEVEL, peopleText, span, verdictOf } from './words.js';

/** With fewer resamples, no p-value can reach the level. */
const LEAST_RESAMPLES = 19;

export function feltFinding({ network: { feltDissonance: tests }, waves }: NetworkResult): Finding[] {
  if (tests.length === 0) return [];
  const found = tests.some(({ r, p }) => r > 0 && p * tests.length <= LEVEL);
  const sizes = tests.map(
    ({ wave, r, people, p }) => `r = ${fixed(r)} among ${peopleText(people)} at wave ${waves[wave]}, ${pText(p)}`,
  );
  const text = `Of people with equally extreme answers, those with higher energy ${found ? 'felt' : 'were not found to feel'} more dissonance (${sizes.join('; ')}).`;
  return [{ topic: 'feltDissonance', verdict: verdictOf(found), text }];
}

const EFFECTS = [
  {
    topic: 'energyPredictsChange',
    key: 'predictsChange',
    symbol: 'r',
    question: 'Whether energy predicts change',
    found: 'higher energy went with more change than it would without dissonance',
    absent: 'energy was not found to predict more change than it would without dissonance',
    caveat:
      'If people with high energy simply vary more in every direction, that looks the same as unequal noise and does not count.',
  },
  {
    topic: 'energyFalls',
    key: 'falls',
    symbol: 'd',
    question: 'Whether energy falls',
    found: 'energy fell further than it would without dissonance',
    absent: 'energy was not found to fall further than it would without dissonance',
    caveat: 'Dissonance that moves a whole arm the same way looks the same as persuasion and does not count.',
  },
] as const;

const LOOKALIKE = 'A message that moves some people far more than others can look the same without dissonance.';

export function effectFindings({ change, resampling, network }: NetworkResult): Finding[] {
  if (!change) return [];
  const enough = resampling && resampling.resamples - resampling.failed >= LEAST_RESAMPLES;
  const treated = change.arms.filter(({ control }) => !control);
  const whom = `${peopleText(sum(treated.map(({ people }) => people)))}${treated.length < change.arms.length ? ' outside the control arm' : ''}`;
  return EFFECTS.map(({ topic, key, symbol, ...words }): Finding => {
    const effect = enough && resampling.energyEffects?.[key];
    if (!effect) {
      const lack = network.edges.some(({ coupling }) => coupling !== 0)
        ? `that takes at least ${LEAST_RESAMPLES} resamples in which the effect can be computed`
        : 'the network has no couplings, so nobody has any energy';
      return { topic, verdict: 'untested', text: `${words.question} is not tested: ${lack}.` };
    }
    const { observed, expected, excess, overControl } = effect;
    const found = excess.estimate > 0 && excess.p <= LEVEL;
    const text =
      `Among the ${whom} who answered before and after, ${found ? words.found : words.absent}: ${symbol} = ${fixed(observed.estimate)} against ` +
      `${fixed(expected)} expected (excess ${fixed(excess.estimate)}, ${span(excess)}, ${pText(excess.p)}).` +
      (overControl
        ? ` Against the control arm, the excess differs by ${fixed(overControl.estimate)} (${pText(overControl.p)}).`
        : '');
    const uncontrolled = overControl ? '' : ' Without a control arm, the message cannot be told from answering twice.';
    return { topic, verdict: verdictOf(found), text, caveat: (found ? LOOKALIKE : words.caveat) + uncontrolled };
  });
}
