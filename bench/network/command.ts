// The built command from start to report: with its defaults on a study of the paper's size, and on large simulated panels.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { simulatePanel } from '@beliefspace/network';
import { panelCsv, studyOf } from './panel-files.js';
import { sharedData, timeCommand } from './run.js';

const dir = await mkdtemp(join(tmpdir(), 'network-'));
const out = ['--out', join(dir, 'out'), '--overwrite'];
const report = (name: string, ...args: string[]): void => {
  const { seconds, cpuSeconds, megabytes } = timeCommand(...args);
  console.log(`${name}: ${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} CPU s, ${megabytes} MB`);
};

for (const name of ['simulated', 'gss-confidence']) {
  report(
    `${name}, defaults and report`,
    sharedData(`panels/${name}.csv`),
    '--study',
    sharedData(`panels/${name}.study.json`),
    ...out,
  );
}
for (const [people, dropOut] of [
  [2000, 0],
  [20_000, 0],
  [20_000, 0.3],
]) {
  const { panel } = simulatePanel({
    people,
    dropOut,
    items: 60,
    temperatures: [0.3, 0.28, 0.26, 0.25, 0.24, 0.24],
    arms: { control: 0, message: 0.05 },
  });
  const [path, study] = [join(dir, 'panel.csv'), join(dir, 'study.json')];
  await writeFile(path, panelCsv(panel));
  await writeFile(study, JSON.stringify(studyOf(panel)));
  report(
    `60 items, 6 waves, ${people} people, drop-out ${dropOut}, no resampling, report`,
    path,
    '--study',
    study,
    '--resamples',
    '0',
    ...out,
  );
}
await rm(dir, { recursive: true });
