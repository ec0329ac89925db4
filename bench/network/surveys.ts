// The Ising lasso and polychoric correlations beside IsingFit and lavaan, on the complete rows of the 25 bfi items.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPanel, panelAnswers } from '@beliefspace/core';
import { readPanel, toCsv } from '@beliefspace/data';
import { correlations, isingFit } from '@beliefspace/network';
import { toRows } from '@beliefspace/stats';
import { cpuSeconds, runCommand, runPeer, scratchFolder, sharedData } from '../measure.js';

const REPEATS = 30;

const path = sharedData('surveys/bfi.csv');
const { panel } = await readPanel(path);
const size = panel.items.length;
const graded = toRows(panelAnswers(panel), size).filter((row) => !row.some(Number.isNaN));
const binary = graded.map((row) => row.map((answer) => Number(answer > 0)));
const people = graded.map((_, person) => String(person));
const [answers, yesNo] = [graded.flat(), binary.flat().map((answer) => 2 * answer - 1)].map((values) =>
  createPanel({ ...panel, people }, Float64Array.from(values)),
);
const fits = { ising: () => isingFit(yesNo), polychoric: () => correlations(answers) };

const peer = await runPeer<Record<string, number>>('network/surveys.R', { graded, binary, repeats: 3 });
const folder = scratchFolder();
writeFileSync(
  join(folder, 'binary.csv'),
  toCsv(
    panel.items.map(({ name }) => name),
    binary,
  ),
);
const commands: Record<string, string[]> = {
  ising: [join(folder, 'binary.csv')],
  polychoric: [path, '--correlation', 'polychoric'],
};
const table: Record<string, Record<string, number>> = {};
for (const [name, fit] of Object.entries(fits)) {
  const first = cpuSeconds(fit);
  const each = cpuSeconds(() => Array.from({ length: REPEATS }, () => fit())) / REPEATS;
  const { seconds } = await runCommand('network', ...commands[name], '--out', join(folder, name));
  table[name] = {
    'first CPU ms': Math.round(1000 * first),
    'later CPU ms': Number((1000 * each).toFixed(1)),
    'R, CPU ms': Math.round(1000 * peer[name]),
    'times faster': Math.round(peer[name] / each),
    'whole command, s': Number(seconds.toFixed(1)),
  };
}
console.table(table);
