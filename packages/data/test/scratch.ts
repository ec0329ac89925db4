import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { panelAnswers, voteColumns } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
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

/** Seeded answers from `low` to `high`, among them both. */
export function answers(low, high, seed, count = 60) {
  const random = createRandom(seed);
  return Array.from({ length: count }, (_, row) => [low, high][row] ?? low + random.integer(high - low + 1));
}

/** One item's answers by person and wave, as recorded. */
export function recorded({ panel }, name) {
  const position = panel.items.findIndex((item) => item.name === name);
  const [low, high] = panel.items[position].range;
  return [...panelAnswers(panel)]
    .filter((_, at) => at % panel.items.length === position)
    .map((answer) => (Number.isNaN(answer) ? null : Number((low + ((answer + 1) * (high - low)) / 2).toFixed(9))));
}

/** Each item as `name low,high`. */
export const listItems = ({ panel }) => panel.items.map(({ name, range }) => `${name} ${range}`);
