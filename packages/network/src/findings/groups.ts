import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import type { Comparison } from '../result/inference.js';
import { fixed, itemText, LEVEL, largestBy, listed, peopleText, span, verdictOf } from './words.js';

const differ = ({ structure, globalStrength }: Pick<Comparison, 'structure' | 'globalStrength'>): boolean =>
  2 * Math.min(structure.p, globalStrength.p) <= LEVEL;

/** `subject` names the networks, and `nameOf` one of them. */
function describe(
  result: NetworkResult,
  comparison: Comparison,
  subject: string,
  nameOf: (name: string) => string,
): string[] {
  const { groups, structure, globalStrength, edges, contrasts } = comparison;
  const clear = edges.filter(({ adjustedP }) => adjustedP <= LEVEL);
  const sentences = [
    `${subject} ${differ(comparison) ? 'differ' : 'were not found to differ'}: structure ${pText(structure.p)}, global strength ${pText(globalStrength.p)}, where either must reach ${LEVEL / 2}.`,
  ];
  if (groups.length > 2 && differ(comparison)) {
    const distinct = contrasts
      .filter(differ)
      .map(({ first, second }) => `${groups[first].name} from ${groups[second].name}`);
    sentences.push(
      `Of the ${contrasts.length} pairs of groups, that is clear for ${distinct.length > 3 ? distinct.length : listed(distinct)}.`,
    );
  }
  sentences.push(
    `Single couplings that differ, corrected for all pairs: ${new Set(clear.map(({ from, to }) => `${from} ${to}`)).size}.`,
  );
  if (clear.length === 0) return sentences;
  const edge = largestBy(clear, ({ difference }) => difference);
  const sizes = [edge.first, edge.second].map(
    (at) => `${fixed(groups[at].couplings[edge.from][edge.to])} ${nameOf(groups[at].name)}`,
  );
  return [
    ...sentences,
    `The most is that between ${itemText(result, edge.from)} and ${itemText(result, edge.to)}: ${listed(sizes)} (difference ${fixed(edge.difference)}, ${span(edge)}).`,
  ];
}

export function groupFinding(result: NetworkResult): Finding[] {
  const { groupComparison: comparison, waves } = result;
  if (!comparison) return [];
  const { column, groups, changed } = comparison;
  const names = listed(groups.map(({ name, people }) => `${name} (${peopleText(people)})`));
  const sentences = describe(result, comparison, `By ${column}, the networks of ${names}`, (name) => `for ${name}`);
  if (waves.length > 1)
    sentences.push(
      `A person counts for their ${column} at wave ${waves[0]}, or else at their first wave with one; ${peopleText(changed)} changed it later.`,
    );
  return [{ topic: 'groups', verdict: verdictOf(differ(comparison)), text: sentences.join(' ') }];
}

export function waveFinding(result: NetworkResult): Finding[] {
  const { waveComparison: comparison } = result;
  if (!comparison) return [];
  const subject = `Taken wave by wave, between people, the networks of waves ${listed(comparison.groups.map(({ name }) => name))}`;
  const text = describe(result, comparison, subject, (name) => `at wave ${name}`).join(' ');
  return [{ topic: 'waves', verdict: verdictOf(differ(comparison)), text }];
}
