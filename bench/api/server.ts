import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';

export const inRepository = (path: string): string => join(import.meta.dirname, '../..', path);
export const BIN = inRepository('apps/api/bin.js');

const children: ChildProcess[] = [];
export const data = mkdtempSync(join(tmpdir(), 'api-bench-'));

process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(data, { recursive: true, force: true, maxRetries: 5 });
});

/** Starts a program, and gives the first line of `stream` that matches `ready`. It ends when the benchmark does. */
export async function launch(
  [command, ...args]: string[],
  ready: RegExp,
  stream: 'stdout' | 'stderr' = 'stdout',
): Promise<{ line: string; pid: number }> {
  const child = spawn(command, args, { stdio: stream === 'stdout' ? ['ignore', 'pipe', 'ignore'] : 'pipe' });
  children.push(child);
  const lines = createInterface(child[stream] as NodeJS.ReadableStream);
  const line = await Promise.race([
    new Promise<string>((resolve) => lines.on('line', (text) => ready.test(text) && resolve(text))),
    once(child, 'exit').then(() => Promise.reject(new Error(`${command} ${args.join(' ')} ended early.`))),
  ]);
  return { line, pid: child.pid as number };
}

export const serve = (...args: string[]): ReturnType<typeof launch> =>
  launch([process.execPath, BIN, '--port', '0', '--data', data, ...args], /^http/);

export async function call<Answer>(url: string, body?: object): Promise<Answer> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, body instanceof FormData ? { method: 'POST', body } : body && post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export async function upload(url: string, path: string): Promise<string> {
  const form = new FormData();
  form.append('file', new Blob([readFileSync(path)]), basename(path));
  return (await call<{ id: string }>(`${url}/datasets`, form)).id;
}
