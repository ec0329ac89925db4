import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Runs one of this folder's Python scripts, which reads a JSON request and prints a JSON answer last. */
export function runPeer<T>(script: string, request: object): T {
  const output = execFileSync(process.env.PYTHON ?? 'python3', [fileURLToPath(new URL(script, import.meta.url))], {
    input: JSON.stringify(request),
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  return JSON.parse(output.trim().split('\n').at(-1) ?? '');
}

export async function timed<T>(work: () => T | Promise<T>): Promise<[seconds: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}
