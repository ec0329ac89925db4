import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, itemText, LEVEL, largestBy, listed, peopleText, span, verdictOf } from './words.js';

/** Of more arms, a sentence gives only those with a clear effect, or else the largest. */
const MOST_TOLD = 3;

export function armFinding(result: NetworkResult): Finding[] {
  if (!result.armEffects) return [];
  const { control, before, after, items, arms } = result.armEffects;
  const clear = arms.filter(({ adjustedP }) => adjustedP <= LEVEL);
  const contrary = result.contraryItems.filter((item) => items.includes(item)).map((item) => itemText(result, item));
  const belief = `mean of ${items.length < result.items.length ? `the ${items.length} moral` : `all ${items.length}`} beliefs`;
  const when = before === null ? '' : ` from wave ${result.waves[before]} to wave ${result.waves[after]}`;
  const who = clear.length > 0 ? `${listed(clear.map(({ arm }) => `“${arm}”`))} moved` : 'no arm was found to move';
  const told = arms.length <= MOST_TOLD ? arms : clear.length > 0 ? clear : [largestBy(arms, ({ d }) => d)];
  const sizes = told.map(
    (own) =>
      `${own.estimate > 0 ? '+' : ''}${fixed(own.estimate)} for “${own.arm}” (${peopleText(own.people)}; ${span(own)}, d = ${fixed(own.d)}, ` +
      `${pText(own.p)}${arms.length > 1 ? `, and ${pText(own.adjustedP)} corrected for ${arms.length} arms` : ''})`,
  );
  const text =
    `Against “${control.arm}” (${peopleText(control.people)}), ${who} the ${belief}${when}. ` +
    `On a scale from -1 to 1, the difference is ${listed(sizes)}.` +
    (contrary.length > 0 ? ` The mean reverses what runs against the rest: ${listed(contrary)}.` : '');
  return [{ topic: 'arms', verdict: verdictOf(clear.length > 0), text }];
}
