import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import {
  cleanUp,
  PANEL,
  type Running,
  type Server,
  STUDY,
  serve,
  startRedis,
  startWorker,
  until,
  VOTES,
} from './harness.js';

const study = JSON.parse(readFileSync(STUDY, 'utf8'));
const leftovers = (data: string) => ['.work', '.drafts', '.trash'].flatMap((area) => readdirSync(join(data, area)));

let api: Server;
let jobs: Record<string, object>;
const undisturbed = {};

beforeAll(async () => {
  api = await serve({ args: ['--jobs', '2'] });
  const [votes, panel] = [await api.upload(VOTES), await api.upload(PANEL)];
  jobs = {
    train: { kind: 'train', dataset: votes, seed: 3 },
    evaluate: { kind: 'evaluate', dataset: votes, seed: 3, epochs: 1, folds: 3 },
    network: { kind: 'network', dataset: panel, study, seed: 3, resamples: 60 },
  };
  await Promise.all(
    Object.keys(jobs).map(async (kind) => {
      undisturbed[kind] = await outputOf(await api.start(jobs[kind]));
    }),
  );
});
afterAll(cleanUp);

/** The result, and the report or the space's list of checksums. */
async function outputOf(id: string) {
  const result = await api.result(id);
  return { result, file: (await api.get((await api.end(id)).report ?? `/jobs/${id}/files/space.json`)).text };
}

async function restart(signal: NodeJS.Signals, args: string[] = []) {
  const code = await api.stop(signal);
  api = await serve({ data: api.data, args });
  return code;
}

describe('with local workers', () => {
  test('a killed server loses neither the running job nor the waiting one', async () => {
    await restart('SIGKILL');
    const [running, waiting] = [await api.start(jobs.evaluate), await api.start(jobs.train)];
    await api.reach(running, /^Fold 2/);
    await restart('SIGKILL');
    expect((await api.get(`/jobs/${running}/result`)).status).toBe(409);
    expect((await api.get(`/jobs/${running}`)).body.files).toEqual([]);
    expect(await outputOf(running)).toEqual(undisturbed.evaluate);

    // The second is then interrupted by an orderly shutdown, and goes on from its checkpoint.
    await api.reach(waiting, /^Fine-tuning/);
    expect(await restart('SIGTERM')).toBe(0);
    expect(await outputOf(waiting)).toEqual(undisturbed.train);
    expect((await api.end(waiting)).warnings).toContainEqual(expect.stringMatching(/^Resuming from step/));
    await until(() => leftovers(api.data).length === 0);
  });

  test('a cancelled job stops, stays cancelled, and lets the next one run', async () => {
    const long = { ...jobs.network, resamples: 20_000 };
    const [running, waiting, next] = [await api.start(long), await api.start(long), await api.start(long)];
    await until(async () => (await api.get(`/jobs/${running}`)).body.state === 'running');
    expect((await api.get(`/jobs/${waiting}`)).body.state).toBe('queued');
    const { id: whatIf } = (await api.post('/jobs', { kind: 'simulate', network: waiting })).body;
    for (const id of [waiting, running]) expect((await api.post(`/jobs/${id}/cancel`)).body.state).toBe('cancelled');
    await until(async () => (await api.get(`/jobs/${next}`)).body.state === 'running');
    expect((await api.end(whatIf)).state).toBe('cancelled');
    expect((await api.send('DELETE', `/jobs/${next}`)).status).toBe(204);
    expect((await api.get(`/jobs/${running}/result`)).status).toBe(409);
    await until(() => leftovers(api.data).length === 0);
  });
});

describe('with Redis', () => {
  let workers: Running[];
  const partsOf = (worker, job: string) =>
    worker
      .output()
      .split('\n')
      .filter((line) => line.includes(job) && line.includes('part started'));

  test('a job outlives the loss of all that Redis held, or of part of it, and blocks of resamples spread', async () => {
    let redis = await startRedis();
    await restart('SIGKILL', ['--redis', redis.url]);
    const id = await api.start(jobs.network);
    await redis.stop();
    await until(async () => (await api.get('/health')).status === 503);
    redis = await startRedis(redis.port, ['--maxmemory-policy', 'allkeys-lru']);
    // As an eviction would: the list goes, and the task's own record stays.
    const cli = (...args) => String(execFileSync('redis-cli', ['-p', String(redis.port), ...args])).trim();
    const list = await until(() => cli('keys', '*:jobs:wait'));
    expect([cli('del', list), cli('exists', list.replace(/wait$/, id))]).toEqual(['1', '1']);
    workers = await Promise.all([1, 2].map(() => startWorker(api.data, redis.url)));
    expect(await outputOf(id)).toEqual(undisturbed.network);
    for (const worker of workers) expect(partsOf(worker, id)).not.toEqual([]);
    expect(workers[0].output()).toMatch(/"level":"warn".*"policy":"allkeys-lru"/);
    expect((await api.get('/health')).body.queue).toBe('redis');
  });

  test('the other worker finishes an evaluation when the one that leads it is killed', async () => {
    const id = await api.start(jobs.evaluate);
    await until(() => workers.every((worker) => partsOf(worker, id).length > 0));
    await api.reach(id, /^Folds/);
    const leader = workers.find((worker) => worker.output().includes(`"${id}","kind":"evaluate","msg":"job started"`));
    await leader.stop('SIGKILL');
    expect((await api.get(`/jobs/${id}/result`)).status).toBe(409);
    expect(await outputOf(id)).toEqual(undisturbed.evaluate);
    await until(() => leftovers(api.data).length === 0);
    expect(await workers.find((worker) => worker !== leader).stop('SIGTERM')).toBe(0);
  });
});
