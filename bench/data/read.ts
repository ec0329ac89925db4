// Times `beliefspace check` on a simulated file and on a tenth of it, beside peers. Its argument names the case.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeDebates, writeTimedVotes, writeVotes } from './generate.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const CASES = {
  votes: { name: 'votes.csv', size: 1e7, write: writeVotes, peers: ['pandas', 'polars'] },
  timed: { name: 'timed.csv', size: 1e7, write: writeTimedVotes, peers: ['pandas', 'polars'] },
  debates: { name: 'debates.json', size: 1.2e9, write: writeDebates, peers: ['json'] },
};
const { name, size, write, peers } = CASES[(process.argv[2] ?? 'votes') as keyof typeof CASES];

function measure(command: string, args: string[]): { votes: number; seconds: number; megabytes: number } {
  const start = performance.now();
  const [result, peak] = execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n');
  return {
    votes: JSON.parse(result).votes,
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(peak) / 1000,
  };
}

const dir = mkdtempSync(join(tmpdir(), 'beliefspace-'));
const path = join(dir, name);
const check = ['--import', PRINT_PEAK, here('../../apps/cli/bin.js'), 'check', path, '--json'];
try {
  await write(path, size / 10);
  const tenth = measure(process.execPath, check);
  await write(path, size);
  const whole = measure(process.execPath, check);
  const others = peers.map(
    (peer) => [peer, measure(process.env.PYTHON ?? 'python3', [here('peer.py'), peer, path])] as const,
  );
  console.log(`${name}: ${Math.round(statSync(path).size / 1e6)} MB`);
  console.table(
    [['beliefspace, a tenth', tenth] as const, ['beliefspace', whole] as const, ...others].map(([reader, run]) => ({
      reader,
      votes: run.votes,
      seconds: run.seconds.toFixed(1),
      'time ratio': (run.seconds / whole.seconds).toFixed(2),
      MB: Math.round(run.megabytes),
      'memory ratio': (run.megabytes / whole.megabytes).toFixed(2),
    })),
  );
} finally {
  rmSync(dir, { recursive: true });
}
