// An evaluation on one one-thread worker and on two: npx tsx bench/api/workers.ts MODEL VOTES ['{"folds":4}']
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { BIN, call, data, launch, serve, upload } from './server.js';

const [model, votes, options = '{}'] = process.argv.slice(2);

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address() as AddressInfo;
await once(probe.close(), 'close');
await launch(['redis-server', '--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', data], /Ready/);
const redis = ['--redis', `redis://127.0.0.1:${port}`];
const { line: url } = await serve('--model', model, ...redis);
const request = { kind: 'evaluate', dataset: await upload(url, votes), ...JSON.parse(options) };

async function withOneMoreWorker(): Promise<{ seconds: number; result: string }> {
  await launch([process.execPath, BIN, 'worker', '--data', data, '--threads', '1', ...redis], /worker ready/, 'stderr');
  const start = performance.now();
  const { id } = await call<{ id: string }>(`${url}/jobs`, request);
  while (!(await call<{ finished?: string }>(`${url}/jobs/${id}?wait=60`)).finished);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, result: JSON.stringify(await call(`${url}/jobs/${id}/result`)) };
}

const [one, two] = [await withOneMoreWorker(), await withOneMoreWorker()];
console.log({
  one: one.seconds,
  two: two.seconds,
  speedUp: one.seconds / two.seconds,
  same: one.result === two.result,
});
process.exit();
