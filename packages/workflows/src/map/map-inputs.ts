import { InputError, type JobOptions, type Membership, type Votes } from '@beliefspace/core';
import { readGroups } from '@beliefspace/data';
import { groupPeople } from '@beliefspace/groups';
import { loadVotes, type VotesOptions } from '../check/load-votes.js';

/** Refuses a file that is about other people, as a report from it would be silently empty. */
function checkOverlap(path: string, ids: Iterable<string>, people: readonly string[], { onWarning }: JobOptions): void {
  const named = new Set(ids);
  const shared = people.filter((id) => named.has(id)).length;
  if (shared === 0) {
    const [theirs] = named;
    throw new InputError(
      `${path} names none of the people who voted: it has ids such as "${theirs}", and the votes such as ` +
        `"${people[0]}". Use the ids of the votes.`,
    );
  }
  if (2 * shared < Math.min(named.size, people.length))
    onWarning?.(`Only ${shared} of the ${named.size} people in ${path} have voted.`);
}

/** The groups of a file, then those of `others` whose attribute the file does not have. */
export async function loadGroups(
  path: string,
  { people }: Votes,
  others: readonly Membership[],
  options: VotesOptions,
): Promise<Membership[]> {
  const groups = await readGroups(path, options);
  checkOverlap(
    path,
    groups.map(({ person }) => person),
    people,
    options,
  );
  const attributes = new Set(groups.map(({ attribute }) => attribute));
  const usable = new Set(groupPeople(people, groups).map(({ attribute }) => attribute));
  if (usable.size === 0)
    throw new InputError(
      `${path} has no attribute with two groups of five or more people who voted. Merge small groups.`,
    );
  for (const attribute of attributes) {
    if (!usable.has(attribute))
      options.onWarning?.(`"${attribute}" in ${path} is left out: it has no two groups of five or more people.`);
  }
  return [
    ...groups.filter(({ attribute }) => usable.has(attribute)),
    ...others.filter(({ attribute }) => !attributes.has(attribute)),
  ];
}

/** A survey of the people who voted, read as votes are. */
export async function loadStances(path: string, { people }: Votes, options: VotesOptions): Promise<Votes> {
  const { votes } = await loadVotes(path, options);
  checkOverlap(path, votes.people, people, options);
  return votes;
}

/** Names Polis's numbered groups, as a bare number reads badly in a legend. */
export const presentGroups = (groups: readonly Membership[]): Membership[] =>
  groups.map((row) =>
    row.attribute === 'Opinion group' && /^\d+$/.test(row.group) ? { ...row, group: `Group ${row.group}` } : row,
  );
