import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { voteColumns } from '@beliefspace/core';
import { afterAll, expect, test } from '@jest/globals';

export const scratch = mkdtempSync(join(tmpdir(), 'beliefspace-'));
afterAll(() => rmSync(scratch, { recursive: true }));

let count = 0;

/** Writes these files into a new folder. */
export function folder(files) {
  const dir = join(scratch, String(count++));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

export const file = (name, content) => join(folder({ [name]: content }), name);

export const fixture = (name) => fileURLToPath(new URL(`fixtures/tables/${name}`, import.meta.url));

export const shared = fileURLToPath(new URL('../../../../shared/', import.meta.url));
export const testShared = (name, run) =>
  existsSync(shared) ? test(name, run) : test.skip(`${name} (no ../shared)`, run);

/** Each vote as `person|statement|stance`, in the order of the table. */
export function listVotes({ votes }) {
  const { person, statement, stance } = voteColumns(votes);
  return Array.from(
    stance,
    (value, row) => `${votes.people[person[row]]}|${votes.statements[statement[row]].text}|${value}`,
  );
}

export const refused = (promise, message) =>
  expect(promise).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
