// Writes the simulated sample: npx tsx examples/make-votes.ts
import { voteColumns } from '@beliefspace/core';
import { simulateVoters, toCsv, writeFileAtomic } from '@beliefspace/data';

const { votes, groups } = simulateVoters({ people: 200, statements: 80, votes: 3200, seed: 1 });
const { person, statement, stance } = voteColumns(votes);
const rows = Array.from(person, (voter, row) => [
  votes.people[voter],
  votes.statements[statement[row]].text,
  stance[row] > 0 ? 'agree' : 'disagree',
]);
await writeFileAtomic('examples/simulated-votes.csv', toCsv(['person', 'statement', 'vote'], rows));
await writeFileAtomic(
  'examples/simulated-groups.csv',
  toCsv(['person', 'attribute', 'group'], groups.map(Object.values)),
);
