// What every benchmark shares: clocks, peak memory, the built command and the peers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const inRepository = (path: string): string => join(import.meta.dirname, '..', path);
export const sharedData = (name: string): string => inRepository(`../shared/data/${name}`);
export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** An empty folder that goes when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'beliefspace-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export async function timed<T>(work: () => T | Promise<T>): Promise<[seconds: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}

/** The CPU seconds of this process, all threads together, that `work` takes. */
export function cpuSeconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** The present (`VmRSS`) or peak (`VmHWM`) megabytes of a process and then of each child. Empty without Linux's /proc. */
export function residentMegabytes(pid: number | undefined, field: 'VmRSS' | 'VmHWM'): number[] {
  try {
    const kilobytes = Number(readFileSync(`/proc/${pid}/status`, 'utf8').split(`${field}:`)[1].split('kB')[0]);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return [Math.round(kilobytes * 1.024e-3), ...children.flatMap((child) => residentMegabytes(Number(child), field))];
  } catch {
    return [];
  }
}

export interface Measured {
  seconds: number;
  /** The peaks of the process and its children, added up. */
  megabytes: number;
}

/** Times `work`, which the process `pid` does. */
export async function watch<T>(pid: number | undefined, work: () => Promise<T>): Promise<Measured & { result: T }> {
  let megabytes = 0;
  const look = (): void => {
    megabytes = Math.max(
      megabytes,
      residentMegabytes(pid, 'VmHWM').reduce((a, b) => a + b, 0),
    );
  };
  const timer = setInterval(look, 10);
  const [seconds, result] = await timed(work).finally(() => clearInterval(timer));
  look();
  return { seconds, megabytes, result };
}

/** Runs a program to its end. The result is its standard output. */
export function runProgram(
  [program, ...args]: string[],
  input = '',
  env: Record<string, string> = {},
): Promise<Measured & { result: string }> {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  // A program that ends without reading its input says why on standard error.
  child.stdin.on('error', () => {}).end(input);
  return watch(child.pid, async () => {
    const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (code !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${errors}`);
    return output;
  });
}

/** Runs the built `beliefspace`, start-up included. */
export const runCommand = (...args: string[]): ReturnType<typeof runProgram> =>
  runProgram([process.execPath, inRepository('apps/cli/bin.js'), ...args]);

/** Runs a Python or R script, named from bench/, that reads a JSON request and prints a JSON answer last. R gets one thread. */
export async function runPeer<Answer>(script: string, request: object): Promise<Answer & { megabytes: number }> {
  const isR = script.endsWith('.R');
  const interpreter = isR ? (process.env.RSCRIPT ?? 'Rscript') : (process.env.PYTHON ?? 'python3');
  const { megabytes, result } = await runProgram(
    [interpreter, join(import.meta.dirname, script)],
    JSON.stringify(request),
    isR ? { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' } : {},
  );
  return { ...JSON.parse(result.trim().split('\n').at(-1) ?? ''), megabytes };
}
