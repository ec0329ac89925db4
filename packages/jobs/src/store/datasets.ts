import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RemoteOptions } from '@beliefspace/workflows/options';
import { notFound } from '../refusal.js';
import type { DATASET_OPTIONS } from '../requests.js';
import { type DataFolder, FORMAT_VERSION, publish, readRecord } from './folder.js';

/** The files of one upload. */
export interface Dataset {
  formatVersion: number;
  id: string;
  created: string;
  name: string;
  /** The data set or space that it belongs to, and is deleted with. */
  parent?: string;
  files: { name: string; bytes: number }[];
  /** How it is read, and its people's groups. They apply to every job that does not give its own. */
  options: RemoteOptions<typeof DATASET_OPTIONS>;
}

const RECORD = 'dataset.json';
const MOST_SUMMARY_BYTES = 100_000;

export const newestFirst = (a: { created: string }, b: { created: string }): number =>
  b.created.localeCompare(a.created);

/** One file's name, or the topic of a Polis export. */
function usualName(dir: string, files: Dataset['files']): string {
  if (files.length === 1) return files[0].name;
  const summary = files.find(({ name, bytes }) => /summary\.csv$/i.test(name) && bytes < MOST_SUMMARY_BYTES);
  const text = summary ? readFileSync(join(dir, 'files', summary.name), 'utf8') : '';
  const [, quoted, plain] = /^\W?topic,(?:"((?:[^"]|"")*)"|(.*))/.exec(text) ?? [];
  return (quoted?.replaceAll('""', '"') ?? plain)?.trim().slice(0, 200) || 'Polis export';
}

export function findDataset(folder: DataFolder, id: string): Dataset | undefined {
  const stored = readRecord<Dataset>(folder.path('datasets', id, RECORD));
  if (!stored) return undefined;
  // Format 1 has neither name nor options.
  const { name = usualName(folder.path('datasets', id), stored.files), options = {} } = stored;
  if (options.groups && !existsSync(folder.path('datasets', options.groups))) delete options.groups;
  return { ...stored, name, options };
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

/** `fill` writes the files into the folder that it is given. A name that is taken gets a number. */
export function addDataset(
  folder: DataFolder,
  fill: (dir: string) => Promise<Dataset['files']>,
  about: Partial<Pick<Dataset, 'name' | 'parent'>> = {},
): Promise<Dataset> {
  return folder.withDraft(async (draft) => {
    await mkdir(join(draft, 'files'));
    const files = await fill(join(draft, 'files'));
    const { parent, name: wanted = usualName(draft, files) } = about;
    const taken = new Set(listDatasets(folder).flatMap((other) => (other.parent === parent ? other.name : [])));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
    const [id, created] = [randomUUID(), new Date().toISOString()];
    const dataset = { formatVersion: FORMAT_VERSION, id, created, name, parent, files, options: {} };
    await writeFile(join(draft, RECORD), JSON.stringify(dataset));
    await publish(draft, folder.path('datasets', id));
    return dataset;
  });
}

/** Renames a data set, or replaces its options. */
export function changeDataset(
  folder: DataFolder,
  id: string,
  changes: Partial<Pick<Dataset, 'name' | 'options'>>,
): Dataset {
  if (changes.options?.groups) getDataset(folder, changes.options.groups);
  const dataset = { ...getDataset(folder, id), ...changes, formatVersion: FORMAT_VERSION };
  folder.replace(folder.path('datasets', id, RECORD), dataset);
  return dataset;
}
