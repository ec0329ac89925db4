// A fifth of the votes held out, and predicted by the Ising model and by the Gaussian one: votes.ts [VOTES...].
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { createPanel, isInputError, panelAnswers } from '@beliefspace/core';
import { readVotes } from '@beliefspace/data';
import { localField } from '@beliefspace/dissonance';
import { chooseStatements, estimateNetwork, votesPanel } from '@beliefspace/network';
import { accuracy, auc, createRandom, sum } from '@beliefspace/stats';
import { predictGaps } from '../../packages/network/src/ising/predict.js';
import { completeAnswers } from '../../packages/network/src/missing/imputation.js';
import { sharedData } from '../measure.js';

const given = process.argv.slice(2);
const conversations = (): string[] => readdirSync(sharedData('polis')).map((name) => sharedData(`polis/${name}`));

async function score(path: string): Promise<Record<string, string>> {
  const { votes } = await readVotes(path);
  const panel = votesPanel(votes, chooseStatements(votes, 50));
  const [all, size, random] = [panelAnswers(panel), panel.items.length, createRandom(1)];
  const seen = all.map((vote) => (random.uniform() < 0.2 ? Number.NaN : vote));
  const held = Array.from(all.keys()).filter((at) => all[at] && !seen[at]);
  const { ising, specifications } = await estimateNetwork(createPanel(panel, seen), { resamples: 0, screen: false });
  const couplings = Float64Array.from(specifications[1].couplings[0].flat());
  const expected = ising ? predictGaps(ising, seen, random) : seen;
  const known = seen.map((vote) => vote || 0);
  const columns = panel.items.map((_, item) => seen.filter((vote, at) => at % size === item && vote));
  const majorities = columns.map((column) => sum(column) / column.length);
  const table = { people: panel.people.length, waves: 1, size, values: seen };
  const dense = completeAnswers(table, Math.min(...columns.map(({ length }) => length))).values;
  const predictors = {
    majority: (at: number) => majorities[at % size],
    'Gaussian energy': (at: number) =>
      localField(couplings, known.subarray(at - (at % size)).subarray(0, size), at % size),
    'Ising energy': (at: number) => expected[at],
    'unpruned regression': (at: number) => dense[at],
  };
  const stances = held.map((at) => all[at]);
  const cell = (scores: number[]): string =>
    [accuracy, auc].map((measure) => (100 * measure(stances, scores)).toFixed(1)).join(' / ');
  return Object.fromEntries(Object.entries(predictors).map(([name, predict]) => [name, cell(held.map(predict))]));
}

const rows: Record<string, Record<string, string>> = {};
for (const path of given.length > 0 ? given : [...conversations(), sharedData('ddo-issues/votes.csv')]) {
  try {
    rows[basename(path)] = await score(path);
  } catch (error) {
    if (!isInputError(error)) throw error;
    console.log(`${basename(path)}: ${error.message}`);
  }
}
console.log('Accuracy / AUC');
console.table(rows);
