import type { Membership } from '@beliefspace/core';

/** People's groups under one attribute. */
export interface Grouping {
  attribute: string;
  groups: string[];
  /** Each person's position in `groups`, or -1. */
  groupOf: Int8Array;
  /** How many people are in a group that is too small, or too far down the list, to be shown. */
  leftOut: number;
}

/** A smaller group or side says little, and its name or position could point to a person. */
export const SMALLEST_GROUP = 5;
/** No more colours can be told apart with every kind of colour vision. */
const MOST_GROUPS = 7;

/** Whether the groups are the two answers to one statement, as those of a statement about the voter are. */
export const isAnswer = ({ groups }: Grouping): boolean => ['Agree,Disagree', 'Con,Pro'].includes(groups.join());

/**
 * For each attribute with at least two groups of five or more of these people: its seven largest groups, by name.
 * Attributes that are the answers to one statement come last.
 */
export function groupPeople(people: readonly string[], memberships: readonly Membership[]): Grouping[] {
  const positions = new Map(people.map((id, position) => [id, position]));
  const attributes = new Map<string, Map<string, Set<number>>>();
  for (const { person, attribute, group } of memberships) {
    const position = positions.get(person);
    if (position === undefined) continue;
    const groups = attributes.get(attribute) ?? new Map<string, Set<number>>();
    attributes.set(attribute, groups.set(group, (groups.get(group) ?? new Set<number>()).add(position)));
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  const groupings = [...attributes].flatMap(([attribute, members]) => {
    const bySize = [...members].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || compare(a, b));
    const kept = bySize.filter(([, { size }], place) => size >= SMALLEST_GROUP && place < MOST_GROUPS);
    if (kept.length < 2) return [];
    kept.sort(([a], [b]) => compare(a, b));
    const groupOf = new Int8Array(people.length).fill(-1);
    for (const [group, [, persons]] of kept.entries()) for (const person of persons) groupOf[person] = group;
    const leftOut = bySize.slice(kept.length).reduce((total, [, { size }]) => total + size, 0);
    return { attribute, groups: kept.map(([name]) => name), groupOf, leftOut };
  });
  return groupings.sort((a, b) => Number(isAnswer(a)) - Number(isAnswer(b)));
}
