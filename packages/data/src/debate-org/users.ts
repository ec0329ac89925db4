import type { Membership } from '@beliefspace/core';
import { isObject, type JsonObject } from '../files/json.js';
import type { Ballots } from '../votes/ballots.js';

const ATTRIBUTES = {
  party: 'Political party',
  religious_ideology: 'Religion',
  political_ideology: 'Political ideology',
};

export const isUser = (entry: JsonObject): boolean =>
  ['big_issues_dict', ...Object.keys(ATTRIBUTES)].some((field) => field in entry);

const issuesOf = ({ big_issues_dict: issues }: JsonObject): [string, unknown][] =>
  isObject(issues) ? Object.entries(issues) : [];

/** A user's party, religion and ideology, where the profile gives them. */
export function profileGroups(person: string, user: JsonObject): Membership[] {
  return Object.entries(ATTRIBUTES).flatMap(([field, attribute]) => {
    const group = typeof user[field] === 'string' ? user[field].trim() : '';
    return group && group !== 'Not Saying' ? [{ person, attribute, group }] : [];
  });
}

/** A user's side, `Pro` or `Con`, under each big issue. */
export function issueGroups(person: string, user: JsonObject): Membership[] {
  return issuesOf(user).flatMap(([attribute, group]) =>
    group === 'Pro' || group === 'Con' ? [{ person, attribute, group }] : [],
  );
}

/** The big issues as statements. Undecided (`Und`) and no opinion (`N/O`) are passes; not saying (`N/S`) is no entry. */
export function addIssueVotes(ballots: Ballots, person: string, user: JsonObject): void {
  for (const [issue, side] of issuesOf(user)) {
    if (side === 'N/S') continue;
    const stance = side === 'Pro' ? 1 : side === 'Con' ? -1 : 0;
    ballots.add(
      ballots.personIndex(person),
      ballots.statementIndex(issue, () => ballots.path),
      stance,
    );
  }
}
