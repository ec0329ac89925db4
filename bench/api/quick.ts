// Quick calls over loopback, on Linux: npx tsx bench/api/quick.ts SPACE [predict|embed|memory|health ...]
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { LoadedSpace } from '@beliefspace/workflows/space';
import autocannon from 'autocannon';
import { inRepository, median, residentMegabytes, timed } from '../measure.js';
import { call, launch, link, serve, upload } from './server.js';

const [dir, ...chosen] = process.argv.slice(2);
const CONNECTIONS = 32;

const space = await LoadedSpace.load(dir);
const { people, statements } = space.space.votes;
const { line: url, pid } = await serve('--model', join(dir, 'encoder'));
const routes = `${url}/spaces/${link('spaces', dir)}`;

const textAt = (at: number): string => statements[at % statements.length].text;
const pairAt = (at: number): object => ({ person: people[at % people.length], statement: textAt(7 * at) });
const bodies = (make: (at: number) => object): autocannon.Request[] =>
  Array.from({ length: 200 }, (_, at) => ({ body: JSON.stringify(make(at)) }));
const PREDICT = { url: `${routes}/predict`, requests: bodies((at) => ({ pairs: [pairAt(at)] })) };

async function load(options: autocannon.Options): Promise<{ perSecond: number; p99: number }> {
  const headers = { 'content-type': 'application/json' };
  const result = await autocannon({ method: 'POST', headers, connections: CONNECTIONS, sampleInt: 100, ...options });
  if (result.errors + result.non2xx > 0) throw new Error(`${result.errors + result.non2xx} requests failed.`);
  return { perSecond: Math.round(result['2xx'] / result.duration), p99: result.latency.p99 };
}

/** The most that this machine's HTTP allows: a server that reads the JSON and sends it back. */
const ECHO = `const server = require('node:http').createServer(async (request, response) =>
  response.end(JSON.stringify(JSON.parse(Buffer.concat(await request.toArray())))));
server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port))`;

async function predict(): Promise<object> {
  const echo = { ...PREDICT, url: (await launch([process.execPath, '-e', ECHO], /^http/)).line };
  for (const target of [PREDICT, echo]) await load({ ...target, amount: 5000 });
  const hundred = bodies((at) => ({ pairs: Array.from({ length: 100 }, (_, row) => pairAt(at + row)) })).slice(0, 20);
  return {
    onePair: await load({ ...PREDICT, duration: 8 }),
    echo: await load({ ...echo, duration: 3 }),
    hundredPairs: await load({ ...PREDICT, requests: hundred, duration: 3 }),
  };
}

async function embed(): Promise<object> {
  const texts = Array.from({ length: 1600 }, (_, at) => textAt(at % 200));
  const target = { url: `${routes}/embed`, requests: bodies((at) => ({ texts: [texts[at]] })) };
  await Promise.all([load({ ...target, amount: 320 }), space.embed(texts.slice(0, 320))]);
  const [seconds] = await timed(() => space.embed(texts));
  const inPackage = Math.round(texts.length / seconds);
  const batched = await load({ ...target, duration: 6 });
  const alone = await load({ ...target, connections: 1, duration: 2 });
  return { inPackage, batched, alone, ratio: batched.perSecond / inPackage };
}

async function memory(): Promise<object> {
  const after: Record<number, string> = {};
  for (let done = 20_000; done <= 120_000; done += 20_000) {
    await load({ ...PREDICT, amount: 20_000 });
    after[done] = residentMegabytes(pid, 'VmRSS').join(' + ');
  }
  return after;
}

async function health(): Promise<object> {
  const dataset = await upload(url, inRepository('examples/simulated-votes.csv'));
  const { id } = await call<{ id: string }>(`${url}/jobs`, { kind: 'train', dataset });
  const times: number[] = [];
  for (const end = Date.now() + 20_000; Date.now() < end; await setTimeout(20))
    times.push(1000 * (await timed(() => call(`${url}/health`)))[0]);
  const { progress } = await call<{ progress?: object }>(`${url}/jobs/${id}`);
  await call(`${url}/jobs/${id}/cancel`, {});
  return { checks: times.length, medianMs: median(times), mostMs: Math.max(...times), progress };
}

for (const [name, measure] of Object.entries({ memory, predict, embed, health }))
  if (chosen.length === 0 || chosen.includes(name)) console.log(name, await measure());
process.exit();
