// `update` with 1,000 votes of a Polis export beside a new `train`, and the time of questions to a loaded space.
// npx tsx bench/prediction/update.ts EXPORT
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filterVotes, toCsv, type Votes, voteColumns } from '@beliefspace/core';
import { readVotes } from '@beliefspace/data';
import { auc, createRandom, range, shuffle } from '@beliefspace/stats';
import { LoadedSpace } from '@beliefspace/workflows/space';
import { runCommand, scratchFolder, timed } from '../measure.js';

const [LATER, SCORED] = [1000, 10_000];
const { votes } = await readVotes(process.argv[2]);
const folder = scratchFolder();
const places = shuffle(range(votes.table.numRows), createRandom(1));
const part = (from: number, to = Infinity): Votes =>
  filterVotes(votes, (row) => places[row] >= from && places[row] < to);

function rowsOf(some: Votes): { person: string[]; statement: string[]; stance: Int8Array } {
  const { person, statement, stance } = voteColumns(some);
  return {
    person: Array.from(person, (row) => votes.people[row]),
    statement: Array.from(statement, (row) => votes.statements[row].text),
    stance,
  };
}

function write(name: string, some: Votes): string {
  const { person, statement, stance } = rowsOf(some);
  const rows = person.map((id, row) => [id, statement[row], stance[row]]);
  writeFileSync(join(folder, name), toCsv(['person', 'statement', 'vote'], rows));
  return join(folder, name);
}

// Predictions do not depend on the epochs.
const [earlier, updated, anew] = ['earlier', 'updated', 'anew'].map((name) => join(folder, name));
await runCommand('train', write('earlier.csv', part(SCORED + LATER)), '--epochs', '1', '--out', earlier);
await runCommand('train', write('all.csv', part(SCORED)), '--epochs', '1', '--out', anew);
console.log(
  'update',
  await runCommand('update', earlier, write('later.csv', part(SCORED, SCORED + LATER)), '--out', updated),
);

const scored = rowsOf(part(0, SCORED));
for (const dir of [anew, updated]) {
  const space = await LoadedSpace.load(dir);
  const pAgree = (await space.predict(scored)).map(({ p_agree }) => p_agree ?? 0.5);
  console.log(dir === anew ? 'AUC after train' : 'AUC after update', auc(scored.stance, pAgree));
  if (dir === anew) continue;
  const questions = {
    'ask, one statement': (i: number) => space.ask({ statements: [scored.statement[i]] }),
    'ask, one person': (i: number) => space.ask({ per: 'person', count: 10, people: [scored.person[i]] }),
    'ask, every statement': () => space.ask(),
    'support of a draft': (i: number) => space.support(`It is not true that ${scored.statement[i]}`),
  };
  for (const [name, question] of Object.entries(questions)) {
    const seconds: number[] = [];
    for (let i = 0; i < 7; i++) seconds.push((await timed<unknown>(() => question(i)))[0]);
    console.log(name, 'median seconds', seconds.sort((a, b) => a - b)[3]);
  }
  await space.dispose();
}
