// Times `beliefspace check` on a simulated file and on a tenth of it, beside peers. Its arguments are the case, and perhaps its size.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Measured, runCommand, runPeer, scratchFolder, timed } from '../measure.js';
import { writeDebates, writeTimedVotes, writeVotes } from './generate.js';

const CASES = {
  votes: { name: 'votes.csv', size: 1e7, write: writeVotes, peers: ['pandas', 'polars'] },
  timed: { name: 'timed.csv', size: 1e7, write: writeTimedVotes, peers: ['pandas', 'polars'] },
  debates: { name: 'debates.json', size: 1.2e9, write: writeDebates, peers: ['json'] },
};
const { name, write, peers, ...chosen } = CASES[(process.argv[2] ?? 'votes') as keyof typeof CASES];
const size = Number(process.argv[3] ?? chosen.size);

type Run = Measured & { votes: number; cpu?: number };

/** The CPU seconds of the child processes that have ended, which Linux counts in hundredths. */
function childSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

const path = join(scratchFolder(), name);

async function check(amount: number): Promise<Run> {
  await write(path, amount);
  const before = childSeconds();
  const { result, ...measured } = await runCommand('check', path, '--json');
  return { ...measured, votes: JSON.parse(result).votes, cpu: childSeconds() - before };
}

const runs: Record<string, Run> = { 'beliefspace, a tenth': await check(size / 10), beliefspace: await check(size) };
for (const reader of peers) {
  const before = childSeconds();
  const [seconds, run] = await timed(() => runPeer<Run>('data/peer.py', { reader, path }));
  runs[reader] = { ...run, seconds, cpu: childSeconds() - before };
}
console.log(`${name}: ${Math.round(statSync(path).size / 1e6)} MB`);
console.table(
  Object.entries(runs).map(([reader, { votes, seconds, cpu, megabytes }]) => ({
    reader,
    votes,
    seconds: seconds.toFixed(1),
    'time ratio': (seconds / runs.beliefspace.seconds).toFixed(2),
    'CPU seconds': cpu?.toFixed(1),
    MB: megabytes,
    'memory ratio': (megabytes / runs.beliefspace.megabytes).toFixed(2),
  })),
);
