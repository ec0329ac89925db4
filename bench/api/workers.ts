// An evaluation on one one-thread worker and on two: npx tsx bench/api/workers.ts MODEL VOTES ['{"folds":4}']
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { timed } from '../measure.js';
import { BIN, data, launch, runJob, serve, upload } from './server.js';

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
  const [seconds, result] = await timed(() => runJob(url, request));
  return { seconds, result: JSON.stringify(result) };
}

const [one, two] = [await withOneMoreWorker(), await withOneMoreWorker()];
console.log({
  one: one.seconds,
  two: two.seconds,
  speedUp: one.seconds / two.seconds,
  same: one.result === two.result,
});
process.exit();
