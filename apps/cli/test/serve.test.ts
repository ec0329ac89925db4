import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { openSpace } from '../../../packages/workflows/src/space/store/open.js';
import {
  cleanUp,
  GROUPS,
  inRepository,
  PANEL,
  type Server,
  STUDY,
  scratch,
  serve,
  TINY_MODEL,
  VOTES,
} from '../../api/test/harness.js';

// Every endpoint against the command that does the same.

const bin = inRepository('apps/cli/bin.js');
const dir = scratch();
const cli = async (...args: string[]) =>
  JSON.parse((await promisify(execFile)(process.execPath, [bin, ...args, '--json'], { maxBuffer: 1e8 })).stdout);
const file = (name: string, lines: string[]) => {
  writeFileSync(join(dir, name), lines.join('\n'));
  return join(dir, name);
};
const training = ['--model', TINY_MODEL, '--threads', '1', '--seed', '7', '--epochs', '1'];
const [KNOWN, OTHER] = [
  'Our country should finally strengthen unions now.',
  'It is wise to still make college free today.',
];
const NEW = 'We should tax sugar.';

let api: Server;
let votes: string, groups: string, space: string, saved: string, trained: object;

beforeAll(async () => {
  api = await serve({ bin });
  [votes, groups] = [await api.upload(VOTES), await api.upload(GROUPS)];
  space = await api.start({ kind: 'train', dataset: votes, seed: 7, epochs: 1 });
  saved = join(api.data, 'spaces', 'by-hand');
  trained = await cli('train', VOTES, '--out', saved, ...training);
  await api.end(space);
});
afterAll(cleanUp);

test('check', async () => {
  expect((await api.post(`/datasets/${votes}/check`)).body).toEqual(await cli('check', VOTES));
});

test('train, whose space is served beside one from the command line', async () => {
  expect(await api.result(space)).toEqual(trained);
  expect((await api.get(`/jobs/${space}/files/space.json`)).text).toBe(readFileSync(join(saved, 'space.json'), 'utf8'));
  expect((await api.get('/spaces')).body.spaces).toEqual(['by-hand', space]);
  expect((await api.get('/spaces/by-hand')).body).toMatchObject({ people: trained.people, settings: trained.settings });
});

test('predict, for known and new people and statements', async () => {
  const pairs = ['p1', '__proto__', 'nobody'].flatMap((person) =>
    [KNOWN, NEW].map((statement) => ({ person, statement })),
  );
  const history = [
    { person: '__proto__', statement: KNOWN, vote: 'agree' },
    { person: '__proto__', statement: OTHER, vote: 'disagree' },
  ];
  const table = (name, rows) => file(name, [Object.keys(rows[0]), ...rows.map(Object.values)].map(String));
  const expected = await cli('predict', saved, table('pairs.csv', pairs), '--history', table('history.csv', history));
  expect(new Set(expected.map(({ status }) => status)).size).toBe(3);
  expect((await api.post(`/spaces/${space}/predict`, { pairs, history })).body.predictions).toEqual(expected);
  expect((await api.post(`/spaces/${space}/predict`, { pairs: [pairs[0]] })).body.predictions).toEqual([expected[0]]);
});

test('support', async () => {
  const { body } = await api.post(`/spaces/${space}/support`, { statement: NEW, groups });
  expect(body.support.length).toBeGreaterThan(2);
  expect(body.support).toEqual(await cli('support', saved, NEW, '--groups', GROUPS));
});

test('groups, and a map of the votes', async () => {
  const id = await api.start({ kind: 'groups', dataset: votes });
  expect(await api.result(id)).toEqual(await cli('groups', VOTES));
  expect((await api.get(`/jobs/${id}/files/groups.csv`)).text).toMatch(/^person,group,probability/);
  expect((await api.post('/jobs', { kind: 'map' })).body.detail).toMatch(/^Give either .*space.* or .*dataset/);
});

test('ask, and predictions for a file of pairs', async () => {
  expect((await api.post(`/spaces/${space}/ask`, { per: 'statement', count: 2 })).body.pairs).toEqual(
    await cli('ask', saved, '--per', 'statement', '--count', '2'),
  );
  const pairs = file('few.csv', ['person,statement', `p1,${KNOWN}`]);
  const { predictions } = await api.result(
    await api.start({ kind: 'predict', space, dataset: await api.upload(pairs) }),
  );
  expect(predictions).toEqual(await cli('predict', saved, pairs));
});

test('embed, alone and in a batch with other requests', async () => {
  const texts = [KNOWN, OTHER, NEW, 'No.'];
  const expected = await cli('embed', saved, file('texts.txt', texts));
  expect((await api.post(`/spaces/${space}/embed`, { texts })).body.vectors).toEqual(expected);
  const parts = [[0], [1, 2], [3], [2, 0], [1]];
  const answers = await Promise.all(
    parts.map((rows) => api.post(`/spaces/${space}/embed`, { texts: rows.map((row) => texts[row]) })),
  );
  expect(answers.map(({ body }) => body.vectors)).toEqual(
    parts.map((rows) => rows.map((row) => expected[row].map((value) => expect.closeTo(value, 5)))),
  );
});

test('nearest and place, against a search through the saved vectors', async () => {
  const { votes, beliefs } = await openSpace(saved);
  const all = Array.from({ length: beliefs.count }, (_, at) => ({
    statement: votes.statements[at >> 1].text,
    stance: at % 2 ? 'disagree' : 'agree',
    vector: [...beliefs.values.subarray(at * beliefs.dimensions, (at + 1) * beliefs.dimensions)],
  }));
  const vectorOf = (text, side) => all.find(({ statement, stance }) => statement === text && stance === side).vector;
  const near = (query) =>
    all
      .map(({ vector, ...belief }) => ({ ...belief, distance: Math.hypot(...vector.map((x, i) => x - query[i])) }))
      .sort((a, b) => a.distance - b.distance)
      .map((belief) => ({ ...belief, distance: expect.closeTo(belief.distance, 5) }));
  const ask = async (call, body) => (await api.post(`/spaces/${space}/${call}`, body)).body;

  const belief = await ask('nearest', { text: KNOWN, stance: 'disagree', count: 3 });
  expect(belief.beliefs).toEqual(near(vectorOf(KNOWN, 'disagree')).slice(1, 4));
  const [vector] = (await ask('embed', { texts: [NEW] })).vectors;
  expect((await ask('nearest', { text: NEW })).beliefs).toEqual(near(vector).slice(0, 10));

  const mean = vectorOf(KNOWN, 'agree').map((x, i) => (x + vectorOf(OTHER, 'disagree')[i]) / 2);
  const placed = await ask('place', {
    votes: [
      { statement: KNOWN, vote: 'agree' },
      { statement: OTHER, vote: 'disagree' },
    ],
    count: 4,
  });
  expect(placed.vector).toEqual(mean.map((x) => expect.closeTo(x, 5)));
  // The two beliefs that were voted for are equally far.
  expect(placed.beliefs).toEqual(expect.arrayContaining(near(mean).slice(0, 4)));
});

test('map and its report', async () => {
  const id = await api.start({ kind: 'map', space, groups, umap: false, title: 'A town' });
  const out = join(dir, 'map');
  const {
    page,
    files: _,
    ...expected
  } = await cli('map', saved, '--out', out, '--groups', GROUPS, '--no-umap', '--title', 'A town');
  expect(await api.result(id)).toEqual(expected);
  const { report, files } = await api.end(id);
  expect((await api.get(report)).text).toBe(readFileSync(page, 'utf8'));
  const table = files.find((name) => name.startsWith('tables/'));
  for (const name of [table, encodeURIComponent(table)])
    expect((await api.get(`/jobs/${id}/files/${name}`)).text).toBe(readFileSync(join(out, table), 'utf8'));
});

test('evaluate', async () => {
  const id = await api.start({ kind: 'evaluate', dataset: votes, folds: 2, seed: 7, epochs: 1 });
  const expected = await cli('evaluate', VOTES, '--folds', '2', ...training);
  expect(await api.result(id)).toEqual(expected);
  expect((await api.end(id)).files).toContain('report.html');
});

test('network, simulate and energies', async () => {
  const study = JSON.parse(readFileSync(STUDY, 'utf8'));
  const network = await api.start({
    kind: 'network',
    dataset: await api.upload(PANEL),
    study,
    resamples: 0,
    alpha: 0.05,
  });
  const fitted = await cli('network', PANEL, '--study', STUDY, '--resamples', '0', '--alpha', '0.05');
  expect(await api.result(network)).toEqual(fitted);

  const simulation = await api.start({ kind: 'simulate', network, runs: 20, nudges: [{ item: 'fair', amount: -0.4 }] });
  const expected = await cli(
    'simulate',
    file('network.json', [JSON.stringify(fitted)]),
    '--runs',
    '20',
    '--nudge',
    'fair=-0.4',
  );
  expect(await api.result(simulation)).toEqual(expected);

  const answers = Object.fromEntries(fitted.items.map((item, at) => [item, 1 + ((3 * at) % 7)]));
  const beliefs = fitted.items.map((item) => (answers[item] - 4) / 3);
  const own = fitted.network.couplings.map((row, i) => row.reduce((sum, w, j) => sum - w * beliefs[i] * beliefs[j], 0));
  const { body } = await api.post(`/networks/${network}/energies`, { answers });
  expect(body.beliefs).toEqual(fitted.items.map((item, i) => ({ item, energy: expect.closeTo(own[i], 10) })));
  expect(body.energy).toBeCloseTo(own.reduce((a, b) => a + b) / 2, 10);
});
