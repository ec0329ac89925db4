import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { cleanUp, PANEL, polisExport, type Server, serve } from './harness.js';

// Requests generated from the served OpenAPI document, whose schemas also judge them and the answers.

const TOKEN = 'a-token-for-these-tests';
const JSON_TYPE = { 'content-type': 'application/json' };
const ROUNDS = Number(process.env.ROUNDS ?? 25);

let api: Server;
let [document, operations, ids] = [{}, [], {}];

beforeAll(async () => {
  api = await serve({ token: TOKEN, args: ['--jobs', '2', '--max-queue', '2'] });
  document = (await api.get('/openapi.json')).body;
  operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const [votes, panel] = [(await api.sendFiles(polisExport())).body.id, await api.upload(PANEL)];
  const space = await api.start({ kind: 'train', dataset: votes, epochs: 1 });
  const network = await api.start({ kind: 'network', dataset: panel, resamples: 0 });
  await Promise.all([space, network].map(api.result));
  ids = { datasets: votes, spaces: space, networks: network, jobs: network, panel };
});
afterAll(cleanUp);

/** The schema with its references filled in. */
const whole = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.$ref ? whole(document.components.schemas[part.$ref.split('/').pop()]) : part,
  );

const oddText = fc.oneof(
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.constantFrom(
    '',
    ' ',
    '__proto__',
    'constructor',
    '..',
    '../x',
    '\0',
    '\ud800',
    '<b>{}</b>',
    '0',
    'x'.repeat(10_001),
  ),
);

/** Mostly values that fit the schema. */
function valuesOf(schema) {
  const { anyOf, oneOf = anyOf, type, properties = {}, required = [], minimum, maximum } = schema;
  if (oneOf) return fc.oneof(...oneOf.map(valuesOf));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (type === 'boolean') return fc.boolean();
  if (type === 'integer') return fc.integer({ min: minimum, max: maximum });
  if (type === 'number') return fc.double({ min: minimum ?? 0, max: maximum, noNaN: true });
  if (type === 'array') return fc.array(valuesOf(schema.items), { minLength: schema.minItems, maxLength: 3 });
  if (type === 'string') return schema.pattern?.startsWith('^') ? fc.constantFrom(...Object.values(ids)) : oddText;
  const names = Object.keys(properties);
  if (names.length === 0) return fc.dictionary(oddText, fc.oneof(fc.integer(), fc.jsonValue()), { maxKeys: 3 });
  return fc
    .subarray(names, { maxLength: Math.min(2, names.length) })
    .chain((some) =>
      fc.record(Object.fromEntries([...required, ...some].map((name) => [name, valuesOf(properties[name])]))),
    );
}

const jsonOf = (holder) => holder?.content?.['application/json']?.schema;
const pathOf = ({ path }, id = ids[path.split('/')[1]]) => path.replace('{id}', id).replace('{name}', 'report.html');

function expectRefusal({ status, headers, body }, expected?: number) {
  expect(Math.floor(status / 100)).toBe(4);
  expect([headers['content-type'], body.status]).toEqual(['application/problem+json', expected ?? status]);
}

test('without the token, all but the health check is refused', async () => {
  expect(operations.length).toBeGreaterThan(20);
  for (const operation of operations.filter(({ path }) => path !== '/health')) {
    for (const authorization of ['', 'Bearer wrong', `Basic ${TOKEN}`, `Bearer ${TOKEN}x`])
      expectRefusal(await api.send(operation.method, `${pathOf(operation)}?key=x`, undefined, { authorization }), 401);
  }
});

test('odd ids and queries get a 4xx', async () => {
  const odd = ['%', '%00', '..%2F..', '%2e%2e%2f', '__proto__', 'CON', 'x'.repeat(300), '%ED%A0%80', 'a%5Cb', 'none'];
  for (const operation of operations.filter(({ path }) => path.includes('{id}'))) {
    for (const id of odd) expectRefusal(await api.send(operation.method, pathOf(operation, id)));
  }
  for (const name of [...odd, '..%2Foutcome.json', 'figures'])
    expectRefusal(await api.get(`/jobs/${ids.jobs}/files/${name}`), 404);
  for (const wait of ['-1', 'soon', '1e9', '1&wait=2'])
    expectRefusal(await api.get(`/jobs/${ids.jobs}?wait=${wait}`), 400);
  expectRefusal(await api.send('GET', '/health', undefined, { host: 'a b' }), 400);
});

test('malformed and oversized bodies get a 4xx', async () => {
  const deep = `{"kind":"network","dataset":"${ids.panel}","study":{"items":${'['.repeat(50_000)}${']'.repeat(50_000)}}}`;
  for (const operation of operations.filter(({ requestBody }) => requestBody)) {
    const send = (body, headers) => api.send(operation.method, pathOf(operation), body, headers);
    for (const body of ['', '{', 'null', '[]', '{"__proto__":{},"a":1}', Buffer.from([0xff, 0xfe, 0]), deep]) {
      for (const type of ['application/json', 'multipart/form-data', 'multipart/form-data; boundary=b'])
        if (body || type === 'application/json') expectRefusal(await send(body, { 'content-type': type }));
    }
    expectRefusal(await send('{}', { 'content-type': 'text/plain' }), 415);
    expectRefusal(await send(undefined, { ...JSON_TYPE, 'content-length': '3000000000' }), 413);
    if (jsonOf(operation.requestBody))
      expectRefusal(await send(' '.repeat(2_000_001), { ...JSON_TYPE, 'transfer-encoding': 'chunked' }), 413);
  }
});

test('generated bodies get a 400 if they break the schema, and else never a 5xx', async () => {
  for (const operation of operations.filter(({ requestBody }) => jsonOf(requestBody))) {
    const schema = whole(jsonOf(operation.requestBody));
    const judge = z.fromJSONSchema(schema);
    const fields = (schema.oneOf ?? [schema]).flatMap(({ properties }) => Object.keys(properties));
    const broken = fc
      .tuple(valuesOf(schema), fc.constantFrom(...fields, 'other'), fc.jsonValue())
      .map(([body, field, value]) => ({ ...body, [field]: value }));
    // Each check that is let through starts a process.
    const sound = operation.operationId === 'checkDataset' ? ROUNDS / 8 : ROUNDS;
    const statuses = new Set();
    for (const sample of [
      ...fc.sample(valuesOf(schema), { numRuns: sound, seed: 1 }),
      ...fc.sample(broken, { numRuns: ROUNDS, seed: 2 }),
    ]) {
      const body = JSON.parse(JSON.stringify(sample));
      const answer = await api.send(operation.method, pathOf(operation), JSON.stringify(body), JSON_TYPE);
      statuses.add(answer.status);
      expect(answer.text).not.toContain(api.data);
      if (!judge.safeParse(body).success) expectRefusal(answer, 400);
      else if (answer.status >= 300) expectRefusal(answer);
      else z.fromJSONSchema(whole(jsonOf(operation.responses[answer.status]))).parse(answer.body);
      if (answer.status === 202) await api.post(`/jobs/${answer.body.id}/cancel`);
    }
    // Some requests must get past the schema, or this shows little.
    expect([operation.path, [...statuses].some((status) => status !== 400)]).toEqual([operation.path, true]);
  }
});

test('every GET answers as described, and nothing broke along the way', async () => {
  for (const operation of operations.filter(({ method, responses }) => method === 'GET' && jsonOf(responses[200]))) {
    const { status, body, text } = await api.get(pathOf(operation));
    expect(status).toBe(200);
    expect(text).not.toContain(api.data);
    z.fromJSONSchema(whole(jsonOf(operation.responses[200]))).parse(body);
  }
  expect(api.output()).not.toMatch(/"level":"error"|"status":5/);
  expect(await api.stop('SIGINT')).toBe(0);
});
