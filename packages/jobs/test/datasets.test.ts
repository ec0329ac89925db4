import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { addDataset, changeDataset, getDataset } from '../src/store/datasets.js';
import { DataFolder } from '../src/store/folder.js';
import { awaitedBy, withKeptOptions } from '../src/store/inputs.js';
import { addJob, endJob } from '../src/store/jobs.js';
import { derivedFrom, removeWithDerived } from '../src/store/removal.js';

const folder = new DataFolder(mkdtempSync(join(tmpdir(), 'jobs-')));
afterAll(() => rmSync(folder.root, { recursive: true }));

const add = (files: Record<string, string>, about?) =>
  addDataset(
    folder,
    async (dir) =>
      Object.entries(files).map(([name, text]) => writeFileSync(join(dir, name), text) ?? { name, bytes: text.length }),
    about,
  );

test('a Polis export is named by its topic, and no two data sets alike', async () => {
  const names = [];
  for (const summary of [
    'topic,Harbour plan\r\nurl,x',
    'topic,"Bus, ""free"""\nurl,x',
    'topic,\nurl,x',
    'topic,Harbour plan',
  ])
    names.push((await add({ 'votes.csv': '', '2024-abc-summary.csv': summary })).name);
  expect(names).toEqual(['Harbour plan', 'Bus, "free"', 'Polis export', 'Harbour plan (2)']);
});

test("a data set's options fill in its jobs, and its groups those of its spaces", async () => {
  const { id: dataset } = await add({ 'town.csv': '' });
  const { id: groups } = await add({ 'camps.csv': '' }, { parent: dataset });
  changeDataset(folder, dataset, { options: { agree: ['4'], pass: ['3'], groups } });
  const train = withKeptOptions(folder, { kind: 'train', dataset, agree: ['5'] });
  expect(train).toEqual({ kind: 'train', dataset, agree: ['5'], pass: ['3'] });
  const { id: space } = await addJob(folder, train);
  expect(withKeptOptions(folder, { kind: 'map', space })).toEqual({ kind: 'map', space, groups, source: 'town.csv' });
  expect(withKeptOptions(folder, { kind: 'network', dataset })).not.toHaveProperty('groups');

  expect(derivedFrom(folder, dataset)).toEqual({ datasets: [groups], jobs: [space] });
  await removeWithDerived(folder, 'datasets', groups, () => {});
  expect(getDataset(folder, dataset).options).toEqual({ agree: ['4'], pass: ['3'] });
});

test('updates wait in the order of their list, and only one that succeeded takes later ones along', async () => {
  const jobs = [];
  for (const _ of [0, 1, 2]) jobs.push(await addJob(folder, { kind: 'update', space: 'town' }, undefined, []));
  // Another server was quicker with the last of them.
  const [third, first, second] = [jobs[1], jobs[2], jobs[0]];
  const order = [first, second, third].map((job) => awaitedBy(folder, job));
  expect(order).toEqual([['town'], ['town', first.id], ['town', first.id, second.id]]);
  await endJob(folder, first.id, { state: 'failed' });
  await endJob(folder, second.id, { state: 'succeeded' });
  expect([first, second].map(({ id }) => derivedFrom(folder, id).jobs)).toEqual([[], [third.id]]);
});
