// The built command from start to report, on real data and on large simulated panels: command.ts [TEXT IN A CASE'S NAME].
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { simulatePanel } from '@beliefspace/network';
import { runCommand, scratchFolder, sharedData } from '../measure.js';
import { panelCsv, studyOf } from './panel-files.js';

const dir = scratchFolder();

async function largePanel(dropOut: number): Promise<string[]> {
  const temperatures = [0.3, 0.28, 0.26, 0.25, 0.24, 0.24];
  const { panel } = simulatePanel({
    people: 20_000,
    items: 60,
    temperatures,
    dropOut,
    arms: { control: 0, message: 0.05 },
  });
  const [path, study] = [join(dir, 'panel.csv'), join(dir, 'study.json')];
  await writeFile(path, panelCsv(panel));
  await writeFile(study, JSON.stringify(studyOf(panel)));
  return [path, '--study', study, '--resamples', '0'];
}

/** 500 people at 3 waves, with one common factor in their changes too: the hardest shape for the paper's search. */
async function oneFactor(items: number): Promise<string[]> {
  const couplings = new Float64Array(items * items)
    .fill(0.962 / (items - 1))
    .map((own, at) => (at % (items + 1) ? own : 0));
  const { panel } = simulatePanel({ items, couplings, temperatures: [0.3, 0.3, 0.3] });
  const [path, study] = [join(dir, 'panel.csv'), join(dir, 'study.json')];
  await writeFile(path, panelCsv(panel));
  await writeFile(study, JSON.stringify({ ...studyOf(panel), arm: undefined }));
  return [path, '--study', study];
}

const sharedPanel = (name: string): string[] => [
  sharedData(`panels/${name}.csv`),
  '--study',
  sharedData(`panels/${name}.study.json`),
];

const CASES = {
  'General Social Survey': () => sharedPanel('gss-confidence'),
  'simulated experiment': () => sharedPanel('simulated'),
  'one factor, 70 items': () => oneFactor(70),
  'one factor, 150 items': () => oneFactor(150),
  'Bowling Green': () => [sharedData('polis/american-assembly.bowling-green')],
  'Debate.org issues': () => [sharedData('ddo-issues/votes.csv')],
  'large panel': () => largePanel(0),
  'large panel with drop-out': () => largePanel(0.3),
};

for (const [name, args] of Object.entries(CASES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const { seconds, megabytes } = await runCommand(
    'network',
    ...(await args()),
    '--out',
    join(dir, 'out'),
    '--overwrite',
  );
  console.log(`${name}: ${seconds.toFixed(1)} s, ${megabytes} MB`);
}
