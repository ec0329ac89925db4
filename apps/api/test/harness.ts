import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

// These tests run the built command, as users do.

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const BIN = inRepository('apps/api/bin.js');
export const TINY_MODEL = inRepository('packages/encoder/test/fixtures/bert');
export const VOTES = inRepository('examples/simulated-votes.csv');
export const GROUPS = inRepository('examples/simulated-groups.csv');
export const PANEL = inRepository('examples/simulated-panel.csv');
export const STUDY = inRepository('examples/simulated-panel.study.json');

const cleanUps: (() => unknown)[] = [];

export async function cleanUp() {
  for (const step of cleanUps.splice(0).reverse()) await step();
}

export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), 'beliefspace-api-'));
  cleanUps.push(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

export async function until<T>(look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 100_000; Date.now() < deadline; await setTimeout(15)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${look}`);
}

/** Starts a program and waits until it has printed `ready`. */
async function launch(command: string, args: string[], ready: RegExp, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, BELIEFSPACE_TOKEN: '', HF_HUB_OFFLINE: '1', ...env } });
  const exited = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const stop = async (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    return (await exited)[0];
  };
  cleanUps.push(stop);
  const [match] = await until(() => {
    if (child.exitCode !== null) throw new Error(`It exited with ${child.exitCode}: ${output}`);
    return ready.exec(output);
  });
  return { match, stop, pid: child.pid as number, output: () => output };
}

export async function startRedis(port?: number, settings: string[] = []) {
  if (!port) {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    port = probe.address().port;
    await once(probe.close(), 'close');
  }
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', scratch(), ...settings];
  return { ...(await launch('redis-server', args, /Ready to accept/)), port, url: `redis://127.0.0.1:${port}` };
}

export const startWorker = (data: string, redis: string) =>
  launch(process.execPath, [BIN, 'worker', '--data', data, '--redis', redis, '--threads', '1'], /worker ready/);

export async function serve({ data = scratch(), args = [] as string[], token = '', bin = BIN, port = '0' } = {}) {
  const all = [bin, 'serve', '--port', port, '--data', data, '--model', TINY_MODEL, '--threads', '1', ...args];
  const running = await launch(process.execPath, all, /^http:\S+(?=\n)/m, { BELIEFSPACE_TOKEN: token });
  const url = running.match;

  /** Through node:http, which unlike fetch sends any Host and any path as they are. */
  const send = (method: string, path: string, body?: string | Buffer, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = { method, path, headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } };
      const outgoing = request(url, options, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const isJson = text && /json/.test(response.headers['content-type'] ?? '');
        resolve({ status: response.statusCode, headers: response.headers, text, body: isJson && JSON.parse(text) });
      });
      outgoing.on('error', reject).end(body);
    });
  const get = (path: string) => send('GET', path);
  const post = (path: string, body: unknown = {}) =>
    send('POST', path, JSON.stringify(body), { 'content-type': 'application/json' });
  const sendFiles = async (files: [name: string, content: string | Buffer][]) => {
    const form = new FormData();
    for (const [name, content] of files) form.append('file', new Blob([content]), name);
    const encoded = new Response(form);
    const headers = { 'content-type': encoded.headers.get('content-type') };
    return send('POST', '/datasets', Buffer.from(await encoded.arrayBuffer()), headers);
  };
  const upload = async (...paths: string[]) =>
    (await sendFiles(paths.map((path) => [basename(path), readFileSync(path)]))).body.id;
  const start = async (job: object) => {
    const { status, body } = await post('/jobs', job);
    if (status !== 202) throw new Error(body.detail);
    return body.id;
  };
  const end = async (id: string) =>
    until(async () => {
      const { body } = await get(`/jobs/${id}?wait=30`);
      return body.finished && body;
    });
  const result = async (id: string) => {
    const job = await end(id);
    if (job.state !== 'succeeded') throw new Error(JSON.stringify(job));
    return (await get(`/jobs/${id}/result`)).body;
  };
  /** Waits until the job is in a stage, with some of it done. */
  const reach = (id: string, stage: RegExp) =>
    until(async () => {
      const { progress, finished } = (await get(`/jobs/${id}`)).body;
      if (finished) throw new Error(`The job ended before it was seen in ${stage}.`);
      return progress?.done > 0 && stage.test(progress.stage);
    });
  return { ...running, url, data, send, get, post, sendFiles, upload, start, end, result, reach };
}

export type Server = Awaited<ReturnType<typeof serve>>;
export type Running = Awaited<ReturnType<typeof launch>>;

/** A small simulated Polis export: two camps that vote against each other. */
export function polisExport(): [string, string][] {
  const comments = Array.from({ length: 12 }, (_, id) => `${id},1,"<b>Statement</b> number ${id}"`);
  const votes = Array.from({ length: 480 }, (_, row) => {
    const [comment, voter] = [row % 12, Math.floor(row / 12)];
    return `${row},${comment},${voter},${(comment + voter) % 2 || row % 7 === 0 ? 1 : -1}`;
  });
  return [
    ['comments.csv', ['comment-id,moderated,comment-body', ...comments].join('\n')],
    ['votes.csv', ['timestamp,comment-id,voter-id,vote', ...votes].join('\n')],
  ];
}
