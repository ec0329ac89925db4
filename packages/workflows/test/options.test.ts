import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { check } from '../src/check/index.js';
import * as exported from '../src/options/index.js';
import { validate } from '../src/validate.js';

const { asFlags, networkOptions, simulateOptions, trainOptions } = exported;
const schemas = Object.values(exported).filter((value) => typeof value === 'object');

const packages = fileURLToPath(new URL('../..', import.meta.url));
// The messages of jobs are about a server's own settings.
const sources = readdirSync(packages)
  .filter((name) => name !== 'jobs')
  .flatMap((name) => readdirSync(join(packages, name, 'src'), { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && entry.name.endsWith('.ts'))
  .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8').replace(/^\s*(\/\/|\/?\*).*/gm, ''));
const found = (pattern) => sources.flatMap((source) => [...source.matchAll(pattern)].map(([, match]) => match));

test('every option that a message names is one that the front ends know', () => {
  const named = found(/\boption\('(\w+)'/g);
  expect(named).toContain('titleFilter');
  expect(named.filter((key) => !schemas.some((schema) => key in schema))).toEqual([]);
});

test('no library spells a flag', () => {
  const flags = new Set(schemas.flatMap((schema) => Object.keys(schema).map((key) => exported.flagOf(key, schema))));
  expect(found(/[ '"`(](--[a-z-]+)(?![a-z:-])/g).filter((flag) => flags.has(flag))).toEqual([]);
});

test('every default that is a value passes its own check', () => {
  for (const [key, spec] of schemas.flatMap(Object.entries)) {
    if (typeof spec.default !== 'string') validate({ [key]: { ...spec, required: false } }, { [key]: spec.default });
  }
  expect(() => validate(trainOptions, {})).toThrow('`out` is needed.');
});

test.each([
  [trainOptions, { learningRate: 0 }, '--learning-rate takes a number above 0 and at most 0.1.'],
  [trainOptions, { learningRate: Number.NaN }, '--learning-rate takes a number above 0 and at most 0.1.'],
  [trainOptions, { batchSize: 2.5 }, '--batch-size takes a whole number from 2 to 512.'],
  [trainOptions, { epochs: '3' }, '--epochs takes a whole number from 1 to 100.'],
  [trainOptions, { recipe: 'best' }, '--recipe takes one of factors, paper.'],
  [trainOptions, { agree: '4,5' }, '--agree takes a list of texts.'],
  [networkOptions, { groups: 'left' }, '--groups takes a list of texts.'],
  [networkOptions, { glasso: 'no' }, '--glasso takes true or false.'],
  [simulateOptions, { temperature: Infinity }, '--temperature takes a number above 0.'],
  [simulateOptions, { nudges: [{ item: 'fair', amount: 3 }] }, '--nudge takes items, with amounts from -2 to 2.'],
])('a wrong option is refused: %#', (schema, options, message) => {
  expect.assertions(1);
  try {
    validate(schema, { out: 'space', ...options });
  } catch (error) {
    expect(asFlags(error.parts, schema)).toBe(message);
  }
});

test('a workflow checks its options before it reads anything', async () => {
  await expect(check('nowhere.csv', { as: 'poll' })).rejects.toThrow('`as` takes one of votes, panel.');
});
