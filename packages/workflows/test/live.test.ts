import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { loadVotes } from '../src/check/load-votes.js';
import * as workflows from '../src/space/index.js';
import { defaultTextModels } from '../src/space/text-models.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'live-'));
const at = (name) => join(scratch, name);
const VOTES = here('../../../examples/simulated-votes.csv');
const KNOWN = 'We must actively add bike lanes for good.';
const DRAFT = 'Ban cars';
const rows = readFileSync(VOTES, 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split(','));
const IGNORED = rows.find(([, text]) => text !== KNOWN)[1];

beforeAll(async () => {
  const models = { model: at('bert'), inferenceModel: at('deberta-nli') };
  for (const name of ['bert', 'deberta-nli'])
    cpSync(here(`../../encoder/test/fixtures/${name}`), at(name), { recursive: true });
  await workflows.train(VOTES, {
    ...models,
    template: 'short',
    epochs: 1,
    ignoreStatements: [IGNORED],
    out: at('space'),
  });
  // The space must hold the models that came from folders.
  for (const folder of Object.values(models)) rmSync(folder, { recursive: true });
});
afterAll(() => rmSync(scratch, { recursive: true }));

test('support takes several drafts, and shows real tallies as its evidence', async () => {
  const [known, draft] = await workflows.support(at('space'), [KNOWN, DRAFT], { author: 'p1' });
  const count = (text) => rows.filter((row) => row[1] === text).length;
  expect(known).toMatchObject({ statement: KNOWN, basis: 'votes', direction: null, evidence: [] });
  expect(known.tally.agree + known.tally.disagree).toBe(count(KNOWN));
  expect(known.interval[0]).toBeLessThan(known.expected);
  expect(draft).toMatchObject({ statement: DRAFT, direction: 'checked', tally: { agree: 0, disagree: 0, pass: 0 } });
  expect(draft.evidence.map(({ agree, disagree }) => agree + disagree)).toEqual(
    draft.evidence.map(({ statement }) => count(statement)),
  );
  expect(readFileSync(at('space/space.json'), 'utf8')).not.toContain(scratch);
});

test('an inference model that cannot be had is named, and direction goes unchecked', async () => {
  cpSync(at('space'), at('broken'), { recursive: true });
  rmSync(at('broken/inference/config.json'));
  const warnings = [];
  const [row] = await workflows.support(at('broken'), DRAFT, { onWarning: (warning) => warnings.push(warning) });
  expect(row.direction).toBe('not checked');
  expect(warnings).toContainEqual(expect.stringMatching(/Direction was not checked.*config\.json/));
});

test('draft, ask, update: the votes count, and nobody is asked twice', async () => {
  const space = await workflows.LoadedSpace.load(at('space'));
  const asked = await space.ask({ statements: [DRAFT], count: 5 });
  const [before] = await space.support(DRAFT);
  const cast = asked.map((question, i) => ({ ...question, stance: i ? 1 : 0 }));
  const others = [
    { person: 'newcomer', statement: KNOWN, stance: 1 },
    { person: 'newcomer', statement: IGNORED, stance: 1 },
  ];
  const { changes } = await workflows.update(at('space'), [...cast, ...others], { out: at('later') });
  expect(changes).toEqual({ people: 1, statements: 1, added: 5, changed: 0, withdrawn: 0 });

  const later = await workflows.LoadedSpace.load(at('later'));
  const [after] = await later.support(DRAFT);
  expect(after).toMatchObject({ basis: 'votes', tally: { agree: 4, disagree: 0, pass: 1 } });
  expect(after.expected).toBeGreaterThan(before.expected);
  const everyone = await later.ask({ statements: [DRAFT], count: 1000 });
  expect(new Set([...asked, ...everyone].map(({ person }) => person)).size).toBe(201);
  expect(everyone).toHaveLength(196);
  const next = await later.ask({ per: 'person', people: ['newcomer', 'stranger'], count: 1000 });
  expect(['newcomer', 'stranger'].map((id) => next.filter(({ person }) => person === id).length)).toEqual([79, 80]);
  await Promise.all([space.dispose(), later.dispose()]);
});

test('a space is updated in place only when asked, and a revote replaces the vote', async () => {
  cpSync(at('space'), at('own'), { recursive: true });
  const [person, , vote] = rows.find(([, text]) => text === KNOWN);
  writeFileSync(
    at('revote.csv'),
    `person,statement,vote\n${person},${KNOWN.toUpperCase()},${vote === 'agree' ? 'disagree' : 'agree'}`,
  );
  await expect(workflows.update(at('own'), at('revote.csv'), { out: at('own') })).rejects.toThrow(/overwrite/);
  const { changes } = await workflows.update(at('own'), at('revote.csv'), { out: at('own'), overwrite: true });
  expect(changes).toMatchObject({ statements: 0, added: 0, changed: 1 });
  expect((await workflows.support(at('own'), DRAFT))[0].direction).toBe('checked');
});

test('ask chooses among the candidates alone', async () => {
  writeFileSync(at('pairs.csv'), `person,statement\np1,${DRAFT}\np2,${DRAFT}\np2,${DRAFT}\np3,More trams\np4,${DRAFT}`);
  const asked = await workflows.ask(at('space'), at('pairs.csv'), { count: 3 });
  expect(asked.map(({ person, statement }) => `${person} ${statement}`).sort()).toEqual([
    'p1 Ban cars',
    'p2 Ban cars',
    'p3 More trams',
    'p4 Ban cars',
  ]);
});

test.each([
  ['The city should build more homes that families can afford, and cap the rents.', /all-mpnet/, /\/DeBERTa/],
  ['Die Stadt soll mehr bezahlbare Wohnungen für Familien bauen und die Mieten begrenzen.', /multilingual/, /mDeBERTa/],
  [
    'Kaupungin pitäisi rakentaa lisää kohtuuhintaisia asuntoja perheille ja rajoittaa vuokria.',
    /multilingual/,
    /^none$/,
  ],
])('the default models read: %s', async (text, frozen, inference) => {
  const models = await defaultTextModels('someone/encoder', [text]);
  expect([models.frozen, models.inference ?? 'none']).toEqual([
    expect.stringMatching(frozen),
    expect.stringMatching(inference),
  ]);
});

test('statements that are numbers bring a warning only where an encoder reads them', async () => {
  const texts = [...new Set(rows.map(([, text]) => text))];
  const numbered = rows.map(([person, text, vote]) => [person, texts.indexOf(text), vote]);
  writeFileSync(at('numbered.csv'), ['person,statement,vote', ...numbered].join('\n'));
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  await loadVotes(at('numbered.csv'), { onWarning });
  expect(warnings).toEqual([]);
  const model = here('../../encoder/test/fixtures/bert');
  await workflows.train(at('numbered.csv'), { model, template: 'short', epochs: 1, out: at('numbered'), onWarning });
  expect(warnings).toContainEqual(expect.stringMatching(/are numbers/));
});
