import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createVotes, splitVotes } from '@beliefspace/core';
import { afterEach, expect, jest, test } from '@jest/globals';
import { assertEndpoint, judgeTitles, predictStances } from '../src/index.js';
import { mockEndpoint } from './mock-server.js';

afterEach(() => jest.restoreAllMocks());

const refused = (promise, message) =>
  expect(promise).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
const titles = Array.from({ length: 30 }, (_, index) => `Title ${index}`);

const statements = ['Parks', 'Buses', 'Taxes'].map((text) => ({ id: text, text }));
const { train, test: heldOut } = splitVotes(
  createVotes(['ann', 'bob', 'new'], statements, {
    person: Int32Array.of(0, 0, 0, 1, 1, 2),
    statement: Int32Array.of(0, 1, 2, 0, 2, 2),
    stance: Int8Array.of(1, -1, 1, -1, 1, 1),
  }),
  [0, 0, 1],
  1,
);

test("a prompt holds one person's training beliefs, and neither the held-out vote nor an id", async () => {
  const endpoint = await mockEndpoint((prompt) =>
    prompt.includes('I agree with the following: Parks') ? 'Agree.' : 'disagree',
  );
  expect([...(await predictStances(train, heldOut, { ...endpoint, concurrency: 1 }))]).toEqual([1, -1, 0]);
  const shown = endpoint.requests.map(({ prompt }) => prompt.split('\n\n')[0].split('\n').sort());
  expect(shown).toEqual([
    ['I agree with the following: Parks', 'I disagree with the following: Buses'],
    ['I disagree with the following: Parks'],
  ]);
  expect(endpoint.requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    prompt: expect.stringContaining('following: Taxes?'),
  });
  await predictStances(train, heldOut, { ...endpoint, concurrency: 1, history: 1 });
  expect(endpoint.requests[2].prompt.split('\n')).toHaveLength(3);
});

test.each([
  ['**Disagree**', -1],
  ['I agree with the following: people disagree', 1],
  ['Agree. Others disagree.', 1],
  ['agree or disagree', 0],
  ["I don't agree", 0],
  [null, 0],
])('the reply %j means %d', async (reply, stance) => {
  expect((await predictStances(train, heldOut, await mockEndpoint(() => reply)))[0]).toBe(stance);
});

test('passing faults are retried, and unanswered questions are counted', async () => {
  const replies = { A: 'Yes', B: 'no.', C: 'Hmm', D: 400 };
  const endpoint = await mockEndpoint((prompt, count) => [429, 503][count - 1] ?? replies[/"(.)"/.exec(prompt)[1]]);
  const onWarning = jest.fn();
  expect([...(await judgeTitles([...'ABCD'], { ...endpoint, onWarning }))]).toEqual([1, -1, 0, 0]);
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/2 of 4 .* 1 were refused .* 1 got an unclear reply/)]]);
});

test('a stopped run goes on from its cache, which holds no prompt', async () => {
  const cache = mkdtempSync(join(tmpdir(), 'beliefspace-'));
  const endpoint = await mockEndpoint((_, count) => (count === 11 ? 404 : 'yes'));
  const options = { ...endpoint, cache, concurrency: 1 };
  await refused(judgeTitles(titles, options), /`llmModel`/);
  const file = join(cache, readdirSync(cache)[0]);
  appendFileSync(file, '{"formatVersion":1,"pro');
  for (const _ of [1, 2]) expect([...(await judgeTitles(titles, options))]).toEqual(titles.map(() => 1));
  expect(endpoint.requests).toHaveLength(31);
  expect(readFileSync(file, 'utf8')).not.toContain('Title');
  await judgeTitles(titles, { ...options, model: 'another' });
  expect(endpoint.requests).toHaveLength(61);
  rmSync(cache, { recursive: true });
});

test('only the given key is sent, and only to the given address', async () => {
  const [named, other] = [await mockEndpoint(() => 'yes'), await mockEndpoint(() => 'yes')];
  const foreign = {
    OPENAI_API_KEY: 'secret',
    OPENAI_ORG_ID: 'secret',
    OPENAI_CUSTOM_HEADERS: 'x-key: secret',
    OPENAI_BASE_URL: other.url,
  };
  jest.replaceProperty(process, 'env', { ...process.env, ...foreign });
  await judgeTitles(['A'], named);
  await judgeTitles(['A'], { ...named, key: 'mine' });
  expect(named.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer mine']);
  expect(JSON.stringify(named.requests)).not.toContain('secret');
  const redirecting = await mockEndpoint(
    () => (response) => response.writeHead(307, { location: `${other.url}/chat/completions` }).end(),
  );
  await refused(judgeTitles(['A'], redirecting), /307/);
  expect(other.requests).toEqual([]);
});

test('arguments of the wrong shape are refused before any request', async () => {
  const endpoint = await mockEndpoint(() => 'yes');
  await refused(judgeTitles('God exists', endpoint), /array of strings/);
  await refused(judgeTitles(['A', undefined], endpoint), /index 1/);
  await refused(judgeTitles(['A'], { ...endpoint, concurrency: 0.5 }), /`llmConcurrency`/);
  await refused(predictStances(train, heldOut, { ...endpoint, history: -1 }), /`llmHistory`/);
  await refused(predictStances(train, { ...heldOut, people: ['bob', 'ann', 'new'] }, endpoint), /different people/);
  expect(endpoint.requests).toEqual([]);
});

test('a half-named endpoint is refused', () => {
  for (const url of [undefined, '', 'localhost:1', 'http://a:b@localhost'])
    expect(() => assertEndpoint({ url, model: 'm' })).toThrow('`llmUrl`');
  expect(() => assertEndpoint({ url: 'http://localhost', model: '' })).toThrow('`llmModel`');
});

test.each([
  [401, /Bearer \[key\].*`llmKeyEnv`/],
  [500, /keeps failing/],
  [400, /refuses every request/],
  [(response) => response.end('<html>'), /OpenAI-compatible/],
  [(response) => response.destroy(), /No reply/],
])('a broken endpoint (%#) stops the run', async (reply, message) => {
  await refused(judgeTitles(titles, { ...(await mockEndpoint(() => reply)), key: 'mine', retries: 0 }), message);
});

test('a signal stops the run', async () => {
  const controller = new AbortController();
  const endpoint = await mockEndpoint(() => () => controller.abort(new Error('enough')));
  await expect(judgeTitles(titles, { ...endpoint, signal: controller.signal })).rejects.toThrow('enough');
  expect(endpoint.requests.length).toBeLessThan(5);
});
