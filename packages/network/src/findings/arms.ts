import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, itemText, LEVEL, peopleText, span, verdictOf } from './words.js';

export function armFinding(result: NetworkResult): Finding[] {
  if (!result.armEffects) return [];
  const { control, before, after, items, arms } = result.armEffects;
  const found = arms.some(({ adjustedP }) => adjustedP <= LEVEL);
  const contrary = result.contraryItems.filter((item) => items.includes(item)).map((item) => itemText(result, item));
  const belief = `mean of ${items.length < result.items.length ? `the ${items.length} moral` : `all ${items.length}`} beliefs`;
  const outcome =
    before === null
      ? `The ${belief}`
      : `The change from wave ${result.waves[before]} to wave ${result.waves[after]} in the ${belief}`;
  const each = arms.map(
    (own) =>
      `“${own.arm}” (${peopleText(own.people)}): ${own.estimate > 0 ? '+' : ''}${fixed(own.estimate)} (${span(own)}, d = ${fixed(own.d)}, ${pText(own.p)}` +
      `${arms.length > 1 ? `; corrected for ${arms.length} arms, ${pText(own.adjustedP)}` : ''}).`,
  );
  const text = [
    `${outcome} ${found ? 'differs in some arm' : 'was not found to differ in any arm'} from that in “${control.arm}” (${peopleText(control.people)}), on a scale from -1 to 1.`,
    ...each,
    ...(contrary.length > 0 ? [`The mean reverses what runs against the rest: ${contrary.join(', ')}.`] : []),
  ].join(' ');
  return [{ topic: 'arms', verdict: verdictOf(found), text }];
}
