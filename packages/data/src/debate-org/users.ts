import { InputError, type Membership, quote } from '@beliefspace/core';
import { isObject, type JsonObject } from '../files/json.js';
import { toCell } from '../table/cells.js';
import type { Vote } from '../votes/ballots.js';

const ATTRIBUTES = {
  party: 'Political party',
  religious_ideology: 'Religion',
  political_ideology: 'Political ideology',
};

export const isUser = (entry: JsonObject): boolean =>
  ['big_issues_dict', ...Object.keys(ATTRIBUTES)].some((field) => field in entry);

const SIDES = new Map<string, Vote | undefined>([
  ['pro', 1],
  ['con', -1],
  ['und', 0],
  ['n/o', 0],
  ['n/s', undefined],
  ['', undefined],
]);

/** A user's stances on the big issues. Undecided (`Und`) and no opinion (`N/O`) are passes; not saying (`N/S`) is none. */
export function issueStances(path: string, person: string, { big_issues_dict: issues }: JsonObject): [string, Vote][] {
  return Object.entries(isObject(issues) ? issues : {}).flatMap(([issue, value]): [string, Vote][] => {
    const side = toCell(value).trim().toLowerCase();
    if (!SIDES.has(side)) {
      throw new InputError(
        `${path}, user ${quote(person)}: ${quote(toCell(value))} on ${quote(issue)} is no side. Use Pro, Con, Und, N/O or N/S.`,
      );
    }
    const stance = SIDES.get(side);
    return stance === undefined ? [] : [[issue.trim(), stance]];
  });
}

/** A user's party, religion and ideology, where the profile gives them. */
export function profileGroups(person: string, user: JsonObject): Membership[] {
  return Object.entries(ATTRIBUTES).flatMap(([field, attribute]) => {
    const group = typeof user[field] === 'string' ? user[field].trim() : '';
    return group && group.toLowerCase() !== 'not saying' ? [{ person, attribute, group }] : [];
  });
}
