import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { isLoopback, requireToken, signedLink } from '../src/http/access.js';
import { createLogger } from '../src/log.js';
import { BIN, cleanUp, PANEL, polisExport, type Server, scratch, serve, TINY_MODEL, until } from './harness.js';

const TOKEN = 'a-token-for-these-tests';
const APP = 'https://app.example.org';
const everything = (dir: string) =>
  readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

let api: Server;
beforeAll(async () => {
  api = await serve({ token: TOKEN, args: ['--max-upload', '0.1', '--max-queue', '2', '--origin', APP] });
});
afterAll(cleanUp);

test('a foreign Host or Origin is refused, and an allowed one gets CORS', async () => {
  const status = async (headers) => (await api.send('GET', '/jobs', undefined, headers)).status;
  for (const host of ['other.example', '127.0.0.1.other.example:80', 'localhost.other.example'])
    expect(await status({ host })).toBe(403);
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
    expect(await status({ origin })).toBe(403);
  for (const headers of [
    { host: 'localhost:9000' },
    { host: '[::1]:9000' },
    { origin: api.url },
    { host: 'app.example.org' },
  ])
    expect(await status(headers)).toBe(200);
  const preflight = await api.send('OPTIONS', '/jobs', undefined, {
    origin: APP,
    authorization: '',
    'access-control-request-method': 'POST',
  });
  expect([preflight.status, preflight.headers['access-control-allow-origin']]).toEqual([204, APP]);
});

test('any address but loopback needs a token, before anything listens', async () => {
  expect(['127.0.0.1', '127.8.0.1', '::1', 'LOCALHOST'].filter(isLoopback)).toHaveLength(4);
  expect(['0.0.0.0', '::', '192.0.2.1', '127.example.org', ''].filter(isLoopback)).toEqual([]);
  const args = [BIN, '--host', '0.0.0.0', '--port', '0', '--data', scratch()];
  const { status, stderr } = spawnSync(process.execPath, args, {
    env: { ...process.env, BELIEFSPACE_TOKEN: '' },
    timeout: 60_000,
  });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('needs a token')]);
});

test('a signed link opens its own path alone, and expires', () => {
  const opens = (link: string, path = link.split('?')[0]) => {
    const req = { path, header: () => undefined, query: () => link.split('key=')[1] };
    try {
      return requireToken(TOKEN)({ req }, () => true);
    } catch {
      return false;
    }
  };
  const [link, now] = [signedLink('/jobs/a/files/report.html', TOKEN), Date.now()];
  expect([opens(link), opens(link, '/jobs/b/files/report.html')]).toEqual([true, false]);
  const clock = jest.spyOn(Date, 'now');
  expect([1, 2].map((hours) => clock.mockReturnValue(now + hours * 3_600_000) && opens(link))).toEqual([true, false]);
  clock.mockRestore();
});

test('a folder of a later release, or with folders of its own, is left alone', async () => {
  const [later, own] = [scratch(), scratch()];
  writeFileSync(join(later, 'beliefspace-data.json'), '{"formatVersion":99}');
  mkdirSync(join(own, 'jobs'));
  await expect(serve({ data: later })).rejects.toThrow(/exited with 2.*later release/s);
  await expect(serve({ data: own })).rejects.toThrow(/exited with 2.*of its own/s);
});

test('a request names no path, URL, variable or model of its own choosing', async () => {
  const dataset = (await api.sendFiles(polisExport())).body.id;
  const status = async (fields) => (await api.post('/jobs', { kind: 'train', dataset, ...fields })).status;
  const outside = scratch();
  for (const field of [
    'out',
    'llmUrl',
    'llmKeyEnv',
    'llmCache',
    'titleLabels',
    'checkpoint',
    'vectors',
    'dataset',
    'frozenModel',
    'inferenceModel',
  ])
    expect(await status({ [field]: outside })).toBe(400);
  expect(await status({ titleFilter: 'model' })).toBe(400);
  expect(await status({ kind: 'network', study: join(outside, 'study.json') })).toBe(400);
  expect(await status({ kind: 'network', space: '..' })).toBe(400);
  for (const model of [TINY_MODEL, 'someone/model']) expect(await status({ model })).toBe(403);
  expect((await api.get('/models')).body).toEqual({ models: ['bert'] });
});

test('uploads are capped, keep only their names, and leave nothing when they fail', async () => {
  const before = everything(api.data).length;
  const big = Buffer.alloc(101_000, 'a');
  expect((await api.sendFiles([['big.csv', big]])).status).toBe(413);
  expect(
    (
      await api.sendFiles([
        ['a.csv', 'x'],
        ['A.CSV', 'x'],
      ])
    ).status,
  ).toBe(400);
  expect((await api.sendFiles([['..', 'x']])).status).toBe(400);
  expect((await api.sendFiles([[`${'é'.repeat(150)}.csv`, 'x']])).status).toBe(400);
  expect((await api.sendFiles(Array.from({ length: 21 }, (_, at) => [`${at}.csv`, 'x']))).status).toBe(413);
  const headers = { 'content-type': 'multipart/form-data; boundary=b', 'transfer-encoding': 'chunked' };
  const head = '--b\r\ncontent-disposition: form-data; name="file"; filename="a.csv"\r\n\r\n';
  expect((await api.send('POST', '/datasets', `${head}${big}\r\n--b--`, headers)).status).toBe(413);
  expect((await api.send('POST', '/datasets', `${head}cut short`, headers)).status).toBe(400);

  const abandoned = request(`${api.url}/datasets`, {
    method: 'POST',
    headers: { ...headers, authorization: `Bearer ${TOKEN}` },
  });
  abandoned.on('error', () => {}).write(`${head}person,statement,vote\n`);
  await until(() => everything(join(api.data, '.drafts')).length > 0);
  abandoned.destroy();
  await until(() => readdirSync(join(api.data, '.drafts')).length === 0);
  expect(everything(api.data)).toHaveLength(before);

  const { body } = await api.sendFiles([
    ['../../röster.csv', 'abc'],
    ['.DS_Store', 'x'],
  ]);
  expect(body.files).toEqual([{ name: 'röster.csv', bytes: 3 }]);
});

test('bad input names the file and the row, but no path; the log names neither', async () => {
  const dataset = (
    await api.sendFiles([['poll.csv', 'person,statement,vote\nada,Tax sugar,agree\nbo,Tax sugar,perchance\n']])
  ).body.id;
  const { status, body } = await api.post(`/datasets/${dataset}/check`);
  expect([status, body.detail]).toEqual([422, expect.stringMatching(/^poll\.csv, row 3.*perchance/)]);
  const { state, error } = await api.end(await api.start({ kind: 'train', dataset }));
  expect([state, error]).toEqual(['failed', body]);
  await api.get('/spaces/perchance?ada=agree');
  await until(() => api.output().includes('"route":"/spaces/:id"'));
  expect(api.output()).not.toMatch(new RegExp(`perchance|ada=|sugar|poll\\.csv|${TOKEN}`));
});

test('a logged error loses its message, and keeps where it came from', () => {
  const { error } = createLogger('silent')[Symbol.for('pino.serializers')];
  const logged = JSON.stringify(error(new TypeError('ada said\n    at heart, agree')));
  expect(logged).toMatch(/TypeError.*guards\.test/);
  expect(logged).not.toMatch(/ada said|agree/);
});

test('the queue is capped, also under a burst', async () => {
  const dataset = await api.upload(PANEL);
  const answers = await Promise.all(
    [1, 2, 3, 4].map(() => api.post('/jobs', { kind: 'network', dataset, resamples: 20_000 })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([202, 202, 429, 429]);
  await api.send('DELETE', `/datasets/${dataset}`);
});

test('deleting a data set removes all that was derived from it, finished or not', async () => {
  for (const { id } of (await api.get('/datasets')).body.datasets) await api.send('DELETE', `/datasets/${id}`);
  const dataset = (await api.sendFiles(polisExport())).body.id;
  const kept = await api.upload(PANEL);
  const space = await api.start({ kind: 'train', dataset, epochs: 1 });
  await api.result(space);
  expect((await api.get(`/spaces/${space}`)).body.people).toBe(40);
  for (const { parentPath, name } of everything(join(api.data, 'jobs', space, 'outcome')))
    expect(readFileSync(join(parentPath, name), 'latin1')).not.toContain(TINY_MODEL);
  const groups = (await api.sendFiles([['camps.csv', 'person,attribute,group\nada,Camp,Left']])).body.id;
  const refused = await api.post(`/spaces/${space}/support`, { statement: 'Tax sugar', groups });
  expect(refused.body.detail).toMatch(/^camps\.csv names none of the people/);
  await api.send('DELETE', `/datasets/${groups}`);
  const map = await api.start({ kind: 'map', space });
  await until(async () => (await api.get(`/jobs/${map}`)).body.state !== 'queued');

  expect((await api.send('DELETE', `/datasets/${dataset}`)).status).toBe(204);
  for (const path of [`/datasets/${dataset}`, `/spaces/${space}`, `/jobs/${map}`])
    expect((await api.get(path)).status).toBe(404);
  await until(() => readdirSync(join(api.data, '.work')).length === 0);
  expect(
    everything(api.data)
      .filter(({ parentPath }) => !parentPath.includes(kept))
      .map(({ name }) => name),
  ).toEqual(['beliefspace-data.json']);
});
