import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, LEVEL, largestBy, span, verdictOf } from './words.js';

export function temperatureFinding({ temperatureChange: test, waves, items }: NetworkResult): Finding[] {
  if (waves.length < 2) return [];
  if (!test) {
    const text =
      'Whether temperature changed is not tested: with two answers in use, a wider spread looks the same as a shifted mean.';
    return [{ topic: 'temperature', verdict: 'untested', text }];
  }
  const ratio = largestBy(test.ratios, ({ estimate }) => Math.log(estimate));
  const found = test.p <= LEVEL;
  const size = `at wave ${waves[ratio.wave]} it was ${fixed(ratio.estimate)} times that at wave ${waves[0]} (${span(ratio)})`;
  const among =
    test.items.length < items.length ? `, on the ${test.items.length} items with three or more answers in use` : '';
  const text =
    `${found ? 'Temperature changed' : 'No change in temperature was found'} (${pText(test.p)}): ${size}. ` +
    `It is how widely the latent answers scatter around what a person's other answers imply${among}.`;
  return [{ topic: 'temperature', verdict: verdictOf(found), text }];
}
