import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { notFound } from '../refusal.js';
import { type DataFolder, FORMAT_VERSION, publish, readRecord } from './folder.js';

/** The files of one upload. */
export interface Dataset {
  formatVersion: number;
  id: string;
  created: string;
  files: { name: string; bytes: number }[];
}

const RECORD = 'dataset.json';

export const newestFirst = (a: { created: string }, b: { created: string }): number =>
  b.created.localeCompare(a.created);

function findDataset(folder: DataFolder, id: string): Dataset | undefined {
  return readRecord(folder.path('datasets', id, RECORD));
}

export function getDataset(folder: DataFolder, id: string): Dataset {
  const dataset = findDataset(folder, id);
  if (!dataset) throw notFound('data set');
  return dataset;
}

export function listDatasets(folder: DataFolder): Dataset[] {
  return folder
    .list('datasets')
    .flatMap((id) => findDataset(folder, id) ?? [])
    .sort(newestFirst);
}

/** What a workflow reads: the one file, or else the folder of a Polis export. */
export function datasetPath(folder: DataFolder, id: string): string {
  const { files } = getDataset(folder, id);
  return folder.path('datasets', id, 'files', files.length === 1 ? files[0].name : '');
}

/** `fill` writes the files into the folder that it is given. */
export function addDataset(folder: DataFolder, fill: (dir: string) => Promise<Dataset['files']>): Promise<Dataset> {
  return folder.withDraft(async (draft) => {
    await mkdir(join(draft, 'files'));
    const files = await fill(join(draft, 'files'));
    const dataset = { formatVersion: FORMAT_VERSION, id: randomUUID(), created: new Date().toISOString(), files };
    await writeFile(join(draft, RECORD), JSON.stringify(dataset));
    await publish(draft, folder.path('datasets', dataset.id));
    return dataset;
  });
}
