// The Ising lasso and polychoric correlations beside IsingFit and lavaan, on the complete rows of the 25 bfi items.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { panelAnswers } from '@beliefspace/core';
import { readPanel, toCsv } from '@beliefspace/data';
import { toRows } from '@beliefspace/stats';
import { latentCorrelator } from '../../packages/network/src/correlations/latent.js';
import { completeLasso } from '../../packages/network/src/ising/lasso.js';
import { cpuSeconds, runCommand, runPeer, scratchFolder, sharedData } from '../measure.js';

const REPEATS = 30;

const path = sharedData('surveys/bfi.csv');
const { panel } = await readPanel(path);
const size = panel.items.length;
const graded = toRows(panelAnswers(panel), size).filter((row) => !row.some(Number.isNaN));
const binary = graded.map((row) => row.map((answer) => Number(answer > 0)));
const [answers, values] = [graded, binary].map((rows) => Float64Array.from(rows.flat()));
const weights = new Float64Array(graded.length).fill(1);
const fits = {
  ising: () => completeLasso({ size, values, weights }),
  polychoric: () => latentCorrelator(answers, size)(weights),
};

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
