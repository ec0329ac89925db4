import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const sharedData = (name: string): string => here(`../../../shared/data/${name}`);

/** Runs one of the R scripts on one thread, and parses what it prints. */
export function runPeer<Result>(script: string, ...args: string[]): Result {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' };
  return JSON.parse(execFileSync(process.env.RSCRIPT ?? 'Rscript', [here(script), ...args], { env, encoding: 'utf8' }));
}

/** The CPU seconds of this process, all threads together, that `run` takes. */
export function cpuSeconds(run: () => unknown): number {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** Times the built `beliefspace network`, start-up included. */
export function timeCommand(...args: string[]): { seconds: number; cpuSeconds: number; megabytes: number } {
  const start = performance.now();
  const command = ['--import', REPORT_USAGE, here('../../apps/cli/bin.js'), 'network', ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  return {
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: Math.round(usage.maxRSS / 1024),
  };
}
