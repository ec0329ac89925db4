import type { Membership } from '@beliefspace/core';
import { everyone, SMALLEST_GROUP, type Tally, tallyByGroup } from '@beliefspace/groups';
import {
  type Basis,
  basisOf,
  expectedSupport,
  type PlacedStatement,
  type Predictor,
  type Relation,
  relationOf,
  type Support,
} from '@beliefspace/prediction';

/** A voted statement near a draft, with the answers of the row's group to it. */
export interface Evidence extends Tally {
  statement: string;
  /** The cosine of their frozen vectors. */
  similarity: number;
  relation: Relation;
}

export interface GroupSupport extends Support {
  /** Both null in the row for everyone. */
  attribute: string | null;
  group: string | null;
  statement: string;
  basis: Basis;
  /** Null for a statement with votes, and without a vote model. */
  direction: 'checked' | 'not checked' | null;
  /** The group's answers to the statement itself. */
  tally: Tally;
  evidence: Evidence[];
}

const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;
const NO_ANSWERS: Tally = { agree: 0, disagree: 0, pass: 0 };

/** A row for everyone and for each group large enough to hide its members' opinions, for each statement in turn. */
export function supportRows(
  predictor: Predictor,
  statements: readonly (PlacedStatement & { text: string })[],
  groups: readonly Membership[],
): GroupSupport[] {
  const { votes } = predictor;
  const positions = new Map(everyone(votes).map((id, position) => [id, position]));
  const members = new Map([['[null,null]', new Set(positions.values())]]);
  for (const { person, attribute, group } of groups) {
    const [key, position] = [JSON.stringify([attribute, group]), positions.get(person)];
    if (position !== undefined) members.set(key, (members.get(key) ?? new Set<number>()).add(position));
  }
  const [all, ...keys] = members.keys();
  const audiences = [all, ...keys.sort(inNaturalOrder)].map((key) => {
    const inside = members.get(key) as Set<number>;
    const [attribute, group] = JSON.parse(key);
    const people = [...inside].flatMap((position) => predictor.people[position] ?? []);
    return { attribute, group, people, tallies: tallyByGroup(votes, 1, (person) => (inside.has(person) ? 0 : -1)) };
  });
  return statements.flatMap((placed) => {
    const { text, index, neighbours } = placed;
    const basis = basisOf(predictor, placed);
    const direction = neighbours.length === 0 ? null : neighbours[0].relation ? 'checked' : 'not checked';
    return audiences.flatMap(({ attribute, group, people, tallies }): GroupSupport[] => {
      const support = expectedSupport(predictor, people, placed);
      if (!support || (group !== null && support.people < SMALLEST_GROUP)) return [];
      const evidence = neighbours.map((neighbour) => ({
        statement: votes.statements[neighbour.statement].text,
        similarity: neighbour.similarity,
        relation: relationOf(neighbour),
        ...tallies[neighbour.statement][0],
      }));
      const tally = index === undefined ? NO_ANSWERS : tallies[index][0];
      return [{ attribute, group, ...support, statement: text, basis, direction, tally, evidence }];
    });
  });
}
