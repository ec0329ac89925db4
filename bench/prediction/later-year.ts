// Trains on one file of votes and predicts another's, as `train` and `predict` do, beside the encoder's own vectors.
// npx tsx bench/prediction/later-year.ts EARLIER.csv LATER.csv [SPACE, if it is already trained]
import { join } from 'node:path';
import { beliefPair, beliefTexts, voteColumns } from '@beliefspace/core';
import { readVotes } from '@beliefspace/data';
import { leaning, measureDissonance } from '@beliefspace/dissonance';
import { Predictor } from '@beliefspace/prediction';
import { auc, calibrationError } from '@beliefspace/stats';
import { LoadedSpace } from '@beliefspace/workflows/space';
import { runCommand, scratchFolder } from '../measure.js';

const [earlier, later, trained] = process.argv.slice(2);
const dir = trained ?? join(scratchFolder(), 'space');
if (!trained) console.log('train', await runCommand('train', earlier, '--out', dir));
const loaded = await LoadedSpace.load(dir);
const { votes, template } = loaded.space;
const test = (await readVotes(later)).votes;
const { person, statement, stance } = voteColumns(test);
const positions = new Map(votes.people.map((id, position) => [id, position]));
const rows = [...person.keys()].filter((row) => positions.has(test.people[person[row]]));
const stances = rows.map((row) => stance[row]);
const predictions = await loaded.predict({
  person: rows.map((row) => test.people[person[row]]),
  statement: rows.map((row) => test.statements[statement[row]].text),
});
const pAgree = predictions.map(({ p_agree }) => p_agree ?? 0.5);
const signed = predictions.map((row) => (row.nearest_belief === 'agree' ? 1 : -1) * (row.relative_dissonance ?? 0));

const [known, fresh] = [votes, test].map(({ statements }) =>
  beliefTexts(
    statements.map(({ text }) => text),
    template,
  ),
);
const { people } = new Predictor(votes, await loaded.embed(known), { calibration: [0, 1] });
const beliefs = await loaded.embed(fresh);
const own = rows.map((row) => {
  const { vector } = people[positions.get(test.people[person[row]]) as number];
  return leaning(measureDissonance(vector, beliefPair(beliefs, statement[row])));
});
console.log({
  votes: rows.length,
  auc: auc(stances, pAgree),
  aucOfSignedDissonance: auc(stances, signed),
  aucOfOwnVectors: auc(stances, own),
  calibrationError: calibrationError(stances, pAgree),
});
await loaded.dispose();
