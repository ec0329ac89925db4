import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openAsBlob, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { inRepository, scratchFolder } from '../measure.js';

export const BIN = inRepository('apps/api/bin.js');
export const data = scratchFolder();

/** Starts a program, and gives the first line of `stream` that matches `ready`. It ends when the benchmark does. */
export async function launch(
  [command, ...args]: string[],
  ready: RegExp,
  stream: 'stdout' | 'stderr' = 'stdout',
): Promise<{ line: string; pid?: number; stop(): Promise<unknown> }> {
  const child = spawn(command, args, { stdio: stream === 'stdout' ? ['ignore', 'pipe', 'ignore'] : 'pipe' });
  const kill = (): boolean => child.kill('SIGKILL');
  process.prependListener('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  const lines = createInterface(child[stream] as NodeJS.ReadableStream);
  const line = await Promise.race([
    new Promise<string>((resolve) => lines.on('line', (text) => ready.test(text) && resolve(text))),
    ended.then(() => Promise.reject(new Error(`${command} ${args.join(' ')} ended early.`))),
  ]);
  return { line, pid: child.pid, stop: () => Promise.all([kill(), ended]) };
}

export const serve = (...args: string[]): ReturnType<typeof launch> =>
  launch([process.execPath, BIN, '--port', '0', '--data', data, ...args], /^http/);

/** Offers a saved space or network to a running server, and gives its id. */
export function link(area: 'spaces' | 'networks', dir: string): string {
  const id = randomUUID();
  symlinkSync(resolve(dir), join(data, area, id));
  return id;
}

export async function call<Answer>(url: string, body?: object): Promise<Answer> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, body instanceof FormData ? { method: 'POST', body } : body && post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export async function upload(url: string, path: string): Promise<string> {
  const form = new FormData();
  form.append('file', await openAsBlob(path), basename(path));
  return (await call<{ id: string }>(`${url}/datasets`, form)).id;
}

/** Runs a job to its end, and gives its result. */
export async function runJob(url: string, request: object): Promise<object> {
  type Job = { id: string; finished?: string; error?: { detail: string } };
  let job = await call<Job>(`${url}/jobs`, request);
  while (!job.finished) job = await call<Job>(`${url}/jobs/${job.id}?wait=60`);
  if (job.error) throw new Error(job.error.detail);
  return call(`${url}/jobs/${job.id}/result`);
}
