// `train` on simulated votes of the paper's size, and its AUC on statements that it has not seen. The AUC of
// `bestPossible` bounds the gain that a longer run could bring.
// npx tsx bench/training/paper-size.ts [seed] [statements]
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filterVotes, indexRows, rowsOf, voteColumns } from '@beliefspace/core';
import { simulateVoters, toCsv } from '@beliefspace/data';
import { predictableVotes } from '@beliefspace/prediction';
import { auc } from '@beliefspace/stats';
import { LoadedSpace, train } from '@beliefspace/workflows/space';
import { scratchFolder, timed } from '../measure.js';
import { bestPossible } from './ceiling.js';
import { debateShape } from './triplet-peer.js';

const HELD_OUT = 2000;

const [seed = Date.now() % 1e6, size = 60_000] = process.argv.slice(2).map(Number);
const { votes, chance } = simulateVoters({ ...debateShape(size + HELD_OUT), seed });
const all = voteColumns(votes);
const seen = filterVotes(votes, (row) => all.statement[row] < size);
const unseen = filterVotes(votes, (row) => all.statement[row] >= size);

const dir = scratchFolder();
const own = voteColumns(seen);
const rows = Array.from(own.person, (voter, row) => [
  votes.people[voter],
  votes.statements[own.statement[row]].text,
  own.stance[row],
]);
await writeFile(join(dir, 'votes.csv'), toCsv(['person', 'statement', 'vote'], rows));
const [seconds, result] = await timed(() => train(join(dir, 'votes.csv'), { out: join(dir, 'space') }));
console.log({ seed, ...result, seconds, peakMb: process.resourceUsage().maxRSS / 1024 });

const { person, statement, stance } = voteColumns(predictableVotes(seen, unseen));
const space = await LoadedSpace.load(join(dir, 'space'));
const predictions = await space.predict({
  person: Array.from(person, (voter) => votes.people[voter]),
  statement: Array.from(statement, (index) => votes.statements[index].text),
});
const aucOf = (score: (row: number) => number | null): number =>
  auc(
    stance,
    Array.from(stance, (_, row) => score(row) ?? 0),
  );
const byPerson = indexRows(own.person, votes.people.length);
const usualStance = (voter: number): number => {
  const history = rowsOf(byPerson, voter);
  return history.reduce((sum, row) => sum + own.stance[row], 0) / (history.length + 2);
};
const best = bestPossible(seen, chance);
console.log({
  votes: stance.length,
  pAgree: aucOf((row) => predictions[row].p_agree),
  signedDissonance: aucOf((row) => {
    const { nearest_belief, relative_dissonance } = predictions[row];
    return (nearest_belief === 'agree' ? 1 : -1) * (relative_dissonance ?? 0);
  }),
  usualStance: aucOf((row) => usualStance(person[row])),
  bestPossible: aucOf((row) => best(person[row], statement[row])),
});
