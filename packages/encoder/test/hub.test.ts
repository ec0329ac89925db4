import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { loadEmbedder, loadInferenceModel, loadModel } from '../src/index.js';
import { COMMITS, listen, mockHub } from './mock-hub.js';
import { folderOf, largestGap, referenceOf } from './references.js';

let [hub, home] = [];
beforeEach(async () => {
  [hub, home] = [await mockHub(), mkdtempSync(join(tmpdir(), 'hub-'))];
  jest.replaceProperty(process, 'env', { HF_HOME: home, HF_ENDPOINT: hub.url });
});
afterEach(() => {
  jest.restoreAllMocks();
  rmSync(home, { recursive: true });
});

const refused = (promise, message) =>
  expect(promise).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
const weightRequests = () => hub.requests.filter(({ host }) => host === 'store');
const cached = (...path) => join(home, 'hub', 'models--tiny--bert', ...path);
const cutAt = (end, bytes, response) =>
  response
    .writeHead(200, { 'content-length': bytes.length })
    .write(bytes.subarray(0, end), () => response.socket.end()) || true;

test('a model is fetched once, for fine-tuning and for embedding, and stays at its commit', async () => {
  expect((await loadModel('tiny/bert')).revision).toBe(COMMITS.main);
  hub.requests.length = 0;
  for (const id of ['tiny/bert', `tiny/bert@${COMMITS.main}`])
    expect((await loadEmbedder(id)).revision).toBe(COMMITS.main);
  expect(hub.requests).toEqual([]);
  expect(await loadModel('tiny/bert@v2')).toMatchObject({ revision: COMMITS.v2, config: { model_type: 'mpnet' } });
});

test.each(['1', 'true', 'ON'])(
  "with HF_HUB_OFFLINE=%s, Python's cache of links serves, and nothing is asked",
  async (value) => {
    process.env.HF_HUB_OFFLINE = value;
    await refused(loadModel('tiny/bert'), /not in the cache.*HF_HUB_OFFLINE/);
    cpSync(folderOf('bert'), cached('blobs'), { recursive: true });
    for (const folder of ['refs', `snapshots/${COMMITS.main}`]) mkdirSync(cached(folder), { recursive: true });
    writeFileSync(cached('refs', 'main'), COMMITS.main);
    for (const name of readdirSync(cached('blobs')))
      symlinkSync(`../../blobs/${name}`, cached('snapshots', COMMITS.main, name));
    const { texts, vectors } = referenceOf('bert');
    expect(largestGap((await (await loadEmbedder('tiny/bert')).embed(texts)).values, vectors.flat())).toBeLessThan(
      1e-4,
    );
    expect(hub.requests).toEqual([]);
  },
);

test("the token file's token goes to the hub, and not to where it redirects", async () => {
  writeFileSync(join(home, 'token'), 'made-up\n');
  await loadModel('tiny/bert');
  const sent = new Set(hub.requests.map(({ host, headers }) => `${host} ${headers.authorization}`));
  expect([...sent]).toEqual(['hub Bearer made-up', 'store undefined']);
});

test.each([{ 'retry-after': '1' }, { ratelimit: '"resolvers";r=0;t=1' }])(
  'a rate limit is waited out: %j',
  async (headers) => {
    const times = [];
    hub.intercept = (_, response) => times.push(performance.now()) === 1 && response.writeHead(429, headers).end();
    await loadModel('tiny/bert');
    expect(times[1] - times[0]).toBeGreaterThan(950);
  },
);

test('a cut download goes on from where it stopped, also in a later run', async () => {
  const stop = new AbortController();
  hub.intercept = ({ host, bytes, headers }, response) =>
    host === 'store' && (headers.range ? !stop.abort(new Error('stopped')) : cutAt(20_000, bytes, response));
  await expect(loadModel('tiny/bert', { signal: stop.signal })).rejects.toThrow('stopped');
  expect(existsSync(cached('snapshots', COMMITS.main, 'model.safetensors'))).toBe(false);
  hub.intercept = undefined;
  expect((await loadModel('tiny/bert')).weights).toEqual((await loadModel(folderOf('bert'))).weights);
  expect(weightRequests().map(({ headers }) => headers.range)).toEqual([undefined, 'bytes=19999-', 'bytes=19999-']);
  expect(readdirSync(cached('blobs'))).toEqual([]);
});

test('weights that arrive damaged are not kept', async () => {
  hub.intercept = ({ host, bytes }, response) => host === 'store' && response.end(bytes.toReversed());
  await refused(loadModel('tiny/bert'), /arrived damaged/);
  hub.intercept = undefined;
  await loadModel('tiny/bert');
});

test('HTTP_PROXY, HTTPS_PROXY and NO_PROXY are followed', async () => {
  const seen = [];
  const proxy = await listen((request, response) => {
    seen.push(request.url);
    get(request.url, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
  });
  proxy.on('connect', (request, socket) => seen.push(request.url) && socket.end('HTTP/1.1 407 Log in\r\n\r\n'));
  process.env.HTTP_PROXY = proxy.url;
  await loadModel('tiny/bert');
  expect(seen.splice(0)).toHaveLength(hub.requests.length);
  process.env.NO_PROXY = '127.0.0.1';
  await loadModel('tiny/mpnet');
  expect(seen).toEqual([]);
  process.env = { HF_HOME: home, HF_ENDPOINT: hub.url.replace('http', 'https'), https_proxy: proxy.url };
  await refused(loadModel('tiny/roberta'), /cannot be downloaded.*407/);
  expect(seen).toEqual([new URL(hub.url).host]);
});

test('a model that cannot serve is refused before its weights are fetched', async () => {
  await refused(loadModel('nobody/bert'), /serves no such model/);
  await refused(loadModel('tiny/bert@v9'), /no revision tiny\/bert@v9/);
  await refused(loadModel('tiny/deberta-nli'), /unsupported architecture.*deberta/);
  await refused(loadInferenceModel('tiny/mpnet'), /no inference model/);
  const modules = ['Transformer', 'LSTM'].map((kind) => ({ type: `sentence_transformers.models.${kind}` }));
  hub.intercept = ({ name }, response) => name === 'modules.json' && response.end(JSON.stringify(modules));
  await refused(loadModel('tiny/bert'), /modules Transformer, LSTM/);
  hub.intercept = (_, response) => response.writeHead(403, { 'x-error-code': 'GatedRepo' }).end();
  await refused(loadModel('tiny/roberta'), /is gated/);
  expect(weightRequests()).toEqual([]);
});

test("an ONNX file's external data is fetched with it", async () => {
  const { texts, cases } = referenceOf('llama');
  const { values } = await (await loadEmbedder('tiny/llama')).embed(texts);
  expect(largestGap(values, cases[0].vectors.flat())).toBeLessThan(1e-4);
});
