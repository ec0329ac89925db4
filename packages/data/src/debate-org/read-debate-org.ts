import { InputError, type Membership, quote } from '@beliefspace/core';
import { isObject, type JsonObject, jsonShape, parseJson } from '../files/json.js';
import { splitJson } from '../files/split-json.js';
import type { FileOptions } from '../table/table.js';
import { Ballots } from '../votes/ballots.js';
import type { BallotsRead } from '../votes/to-votes.js';
import { addDebate } from './debates.js';
import { issueStances, isUser, profileGroups } from './users.js';

/** Both of Debate.org's files are one JSON object of objects, which no table is. */
export async function isDebateOrg(path: string, { encoding }: FileOptions): Promise<boolean> {
  return /\.json$/i.test(path) && (await jsonShape(path, encoding)) === 'keyed';
}

/** Hands each entry to `use`, which returns whether it has the wanted layout. */
async function forEachEntry(
  path: string,
  { encoding, signal }: FileOptions,
  remedy: string,
  use: (key: string, entry: JsonObject) => boolean,
): Promise<void> {
  for await (const text of splitJson(path, '{}', encoding)) {
    signal?.throwIfAborted();
    for (const [key, entry] of Object.entries(parseJson(text, path) as JsonObject)) {
      if (!isObject(entry) || !use(key.trim().normalize(), entry))
        throw new InputError(`${path}, entry ${quote(key)} ${remedy}`);
    }
  }
}

/** The votes of `debates.json`, or the stances on the big issues of `users.json`. */
export async function readDebateOrg(path: string, options: FileOptions): Promise<BallotsRead> {
  const ballots = new Ballots(path);
  const groups: Membership[] = [];
  let hasDebates = false;
  const remedy = 'is no debate or user of Debate.org. Write a table as JSON Lines, or as an array of objects.';
  await forEachEntry(path, options, remedy, (key, entry) => {
    hasDebates ||= 'participant_1_name' in entry;
    if (hasDebates) addDebate(ballots, key, entry);
    else {
      for (const [issue, stance] of issueStances(path, key, entry)) {
        ballots.add(ballots.personIndex(key), ballots.statementIndex(issue, path), stance);
      }
      groups.push(...profileGroups(key, entry));
    }
    return hasDebates || isUser(entry);
  });
  return { format: hasDebates ? 'debate-org' : 'debate-org-users', ballots, groups };
}

/** The groups of `users.json`: party, religion, ideology, and the side taken on each big issue. */
export async function readUserGroups(path: string, options: FileOptions): Promise<Membership[]> {
  const groups: Membership[] = [];
  await forEachEntry(
    path,
    options,
    'is no user of Debate.org. Give users.json, or a table of groups.',
    (key, entry) => {
      groups.push(...profileGroups(key, entry));
      for (const [attribute, stance] of issueStances(path, key, entry)) {
        if (stance) groups.push({ person: key, attribute, group: stance > 0 ? 'Pro' : 'Con' });
      }
      return isUser(entry);
    },
  );
  return groups;
}
