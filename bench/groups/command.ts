// `groups` and `map` as whole processes, beside red-dwarf's, and on ten million simulated votes:
// npx tsx bench/groups/command.ts [polis] [large]
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, sigmoid } from '@beliefspace/stats';
import { type Measured, median, runCommand, scratchFolder, timed } from '../measure.js';
import { folderOf, redDwarf } from './polis.js';

const folder = scratchFolder();
const isChosen = (name: string): boolean => process.argv.length < 3 || process.argv.includes(name);
const map = (path: string) => runCommand('map', path, '--out', join(folder, 'map'), '--overwrite');

if (isChosen('polis')) {
  const conversation = 'american-assembly.bowling-green';
  const runs: Record<string, number>[] = [];
  while (runs.length < 3) {
    const [peer] = await timed(() => redDwarf(conversation));
    const [groups, mapped] = [await runCommand('groups', folderOf(conversation)), await map(folderOf(conversation))];
    runs.push({ peer, groups: groups.seconds, ratio: groups.seconds / peer, map: mapped.seconds });
  }
  console.log(Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))])));
}

/** 200,000 people in three camps, each with 50 votes among 2,000 statements. */
function writeLarge(path: string): void {
  const random = createRandom(1);
  const chances = Array.from({ length: 2000 }, () => [0, 1, 2].map(() => sigmoid(1.5 * random.normal())));
  appendFileSync(path, 'person,statement,vote\n');
  for (let person = 0; person < 200_000; person++) {
    const lines = Array.from({ length: 50 }, (_, i) => {
      const statement = 40 * i + random.integer(40);
      return `p${person},Proposal ${statement},${random.uniform() < chances[statement][person % 3] ? 1 : -1}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

if (isChosen('large')) {
  const path = join(folder, 'votes.csv');
  writeLarge(path);
  const figures = ({ seconds, megabytes }: Measured): Measured => ({ seconds, megabytes });
  const found = await runCommand('groups', path);
  const count = new Set(found.result.match(/,[A-G],/g)).size;
  console.log({ count, groups: figures(found), map: figures(await map(path)) });
}
