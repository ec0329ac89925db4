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

const CASES = {
  'General Social Survey': () => [
    sharedData('panels/gss-confidence.csv'),
    '--study',
    sharedData('panels/gss-confidence.study.json'),
  ],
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
