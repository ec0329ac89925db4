import { appendFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import { hash } from '../src/cache.js';
import { judgeTitles } from '../src/index.js';
import { mockEndpoint, replyWith } from './mock-server.js';

const cache = mkdtempSync(join(tmpdir(), 'beliefspace-'));
afterAll(() => rmSync(cache, { recursive: true }));

const titles = Array.from({ length: 20 }, (_, index) => `Title ${index}`);
const allYes = new Int8Array(titles.length).fill(1);
const completion = (content, finish_reason = 'stop') =>
  replyWith(200, { choices: [{ message: { content }, finish_reason }] });
const badRequest = (message) => replyWith(400, { error: { message, type: 'invalid_request_error' } });

test('a model that refuses max_tokens and a temperature is asked without them from then on', async () => {
  const endpoint = await mockEndpoint((_prompt, _count, body) => {
    if ('max_tokens' in body) return badRequest("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.");
    if ('temperature' in body) return badRequest("Unsupported value: 'temperature' does not support 0.");
    return body.max_completion_tokens < 500 ? completion('', 'length') : 'yes';
  });
  const onWarning = jest.fn();
  expect(await judgeTitles(titles, { ...endpoint, onWarning })).toEqual(allYes);
  expect(endpoint.requests).toHaveLength(titles.length + 2);
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/no temperature/)]]);
});

test('a request that cannot be mended stops the run at the first prompt', async () => {
  const endpoint = await mockEndpoint(() => badRequest('This is not a chat model.'));
  await expect(judgeTitles(titles, endpoint)).rejects.toThrow(/refuses every request.*not a chat model/);
  expect(endpoint.requests.filter(({ prompt }) => prompt.includes('Title'))).toHaveLength(1);
});

test('a first prompt beyond the context costs only its own answer', async () => {
  const tooLong = badRequest("'max_tokens' is too large: 16. The maximum context length is 64 tokens.");
  const endpoint = await mockEndpoint((prompt) => (prompt.includes('"Title 0"') ? tooLong : 'yes'));
  expect(await judgeTitles(titles, endpoint)).toEqual(allYes.with(0, 0));
  expect(endpoint.requests.every(({ body }) => body.max_tokens === 16)).toBe(true);
});

test.each([
  [
    [
      { type: 'thinking', thinking: [{ type: 'text', text: 'No' }] },
      ...[...'Yes'].map((text) => ({ type: 'text', text })),
    ],
  ],
  ['<think>\nNo, wait.\n</think>\n\nYes'],
])('the answer in %j is found', async (content) => {
  expect([...(await judgeTitles(['A'], await mockEndpoint(() => completion(content))))]).toEqual([1]);
});

test('a model that reasons first gets room for it', async () => {
  const endpoint = await mockEndpoint((_prompt, _count, body) =>
    body.max_tokens < 500 ? completion('<think>No', 'length') : 'yes',
  );
  expect(await judgeTitles(titles, { ...endpoint, concurrency: 1 })).toEqual(allYes);
  expect(endpoint.requests).toHaveLength(titles.length + 1);
});

test('a reply that was cut off is never taken from the cache', async () => {
  let replies = { A: completion('Yes, because', 'length'), B: completion(null, 'length'), C: 'yes' };
  const endpoint = await mockEndpoint((prompt) => replies[/"(.)"/.exec(prompt)[1]]);
  const options = { ...endpoint, cache, concurrency: 1, onWarning: jest.fn() };
  expect([...(await judgeTitles([...'ABC'], options))]).toEqual([1, 0, 1]);
  expect(options.onWarning).toHaveBeenCalledWith(expect.stringMatching(/1 of 3.*cut off/));
  const ofFirstRelease = { formatVersion: 1, prompt: hash(endpoint.requests[1].prompt), reply: '' };
  appendFileSync(join(cache, readdirSync(cache)[0]), `${JSON.stringify(ofFirstRelease)}\n`);
  replies = { A: 'no', B: 'no', C: 'no' };
  expect([...(await judgeTitles([...'ABC'], options))]).toEqual([-1, -1, 1]);
});
