import { type JobOptions, toCsv } from '@beliefspace/core';
import { describeGroups, findGroups, type GroupsDescription } from '@beliefspace/groups';
import { groupsOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { openSpaceOrVotes } from './open-source.js';

export type GroupsOptions = OptionsOf<typeof groupsOptions> & JobOptions;

/** Finds opinion groups in a file of votes, a Polis export or a saved space's votes. */
export async function groups(path: string, options: GroupsOptions = {}): Promise<GroupsDescription> {
  validate(groupsOptions, options);
  const { votes } = await openSpaceOrVotes(path, options);
  options.signal?.throwIfAborted();
  options.onProgress?.({ stage: 'Finding groups', done: 0, total: 1 });
  const { count, seed } = options;
  const found = findGroups(votes, { count, seed });
  const { length } = found.groups;
  if (count === undefined && length === 1)
    options.onWarning?.(
      'The votes show one opinion group only: no division of the people tells much about their votes.',
    );
  if (count !== undefined && length < count)
    options.onWarning?.(`The votes tell only ${length} of ${count} groups apart.`);
  return describeGroups(votes, found);
}

/** `person,group,probability`, a row for everyone with a vote. */
export const groupsToCsv = ({ people }: GroupsDescription): string =>
  toCsv(
    ['person', 'group', 'probability'],
    people.map(({ person, group, probability }) => [person, group, Number(probability.toFixed(4))]),
  );
