import { InputError, type Membership, option } from '@beliefspace/core';
import { Ballots, type Vote } from './ballots.js';
import type { BallotsRead } from './to-votes.js';

/** Names people by their external ids. Participants who share one are one person, and one without stays apart. */
export function useXids(
  ballots: Ballots,
  groups: Membership[],
  xids: ReadonlyMap<string, string>,
): Pick<BallotsRead, 'ballots' | 'groups'> {
  if (xids.size === 0)
    throw new InputError(
      `${ballots.path} has no "xid" in participants-votes.csv. Leave out `,
      option('personColumn'),
      '.',
    );
  const rename = (id: string): string => xids.get(id) ?? `participant ${id}`;
  const renamed = new Ballots(ballots.path);
  const people = ballots.people.map((id) => renamed.personIndex(rename(id)));
  for (const statement of ballots.statements)
    renamed.statements.push({ ...statement, author: statement.author && rename(statement.author) });
  const { count, person, statement, stance, time, rejected, unreadableTime } = ballots;
  for (let row = 0; row < count; row++)
    renamed.add(people[person[row]], statement[row], stance[row] as Vote, time?.[row]);
  const groupOf = new Map(groups.map((row) => [rename(row.person), row]));
  return {
    ballots: Object.assign(renamed, { rejected, unreadableTime }),
    groups: [...groupOf].map(([id, row]) => ({ ...row, person: id })),
  };
}
