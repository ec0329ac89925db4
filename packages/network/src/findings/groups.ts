import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, itemText, LEVEL, largestBy, peopleText, span, verdictOf } from './words.js';

export function groupFinding(result: NetworkResult): Finding[] {
  if (!result.groupComparison) return [];
  const { column, groups, structure, globalStrength, edges, changed } = result.groupComparison;
  const subject = groups.map(({ name, people }) => `${name} (${peopleText(people)})`).join(' and ');
  const found = 2 * Math.min(structure.p, globalStrength.p) <= LEVEL;
  const clear = edges.filter(({ adjustedP }) => adjustedP <= LEVEL);
  const sentences = [
    `By ${column}, the networks of ${subject} ${found ? 'differ' : 'were not found to differ'}: structure ${pText(structure.p)}, global strength ${pText(globalStrength.p)}.`,
    `Single couplings that differ, corrected for all pairs: ${clear.length}.`,
  ];
  if (clear.length > 0) {
    const edge = largestBy(clear, ({ difference }) => difference);
    const sizes = groups
      .map(({ name, couplings }) => `${fixed(couplings[edge.from][edge.to])} for ${name}`)
      .join(' and ');
    sentences.push(
      `The most is that between ${itemText(result, edge.from)} and ${itemText(result, edge.to)}: ${sizes} (difference ${fixed(edge.difference)}, ${span(edge)}).`,
    );
  }
  if (result.waves.length > 1)
    sentences.push(
      `A person counts for their ${column} at wave ${result.waves[0]}, or else at their first wave with one; ${peopleText(changed)} changed it later.`,
    );
  return [{ topic: 'groups', verdict: verdictOf(found), text: sentences.join(' ') }];
}
