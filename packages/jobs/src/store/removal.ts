import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { inputsOf } from '../requests.js';
import { listDatasets } from './datasets.js';
import type { DataFolder } from './folder.js';
import { isUnfinished, type Job, listJobs, withState } from './jobs.js';

/** An upload may take an hour, and may be another server's. */
const DRAFT_LIFE_MS = 2 * 3_600_000;

function drewOn({ request, finished }: Job, id: string, source?: Job): boolean {
  // Some file systems find an id in any letter case.
  const names = (wanted: string): boolean =>
    inputsOf(request).some((input) => input.id.toLowerCase() === wanted.toLowerCase());
  if (source?.request.kind !== 'update' || source.state !== 'succeeded') return names(id);
  // An update's votes are in whatever was made of its space afterwards.
  const isLater = !finished || finished > (source.finished as string);
  return names(id) || (isLater && names(source.request.space));
}

/** The ids of what is deleted with a data set or a job: the data sets that belong to it, and the jobs that drew on it. */
export function derivedFrom(folder: DataFolder, id: string): { datasets: string[]; jobs: string[] } {
  const [datasets, jobs] = [listDatasets(folder), listJobs(folder).map((job) => withState(folder, job))];
  const ids = new Set([id]);
  for (const own of ids) {
    const source = jobs.find((job) => job.id === own);
    for (const dataset of datasets) if (dataset.parent === own) ids.add(dataset.id);
    for (const job of jobs) if (drewOn(job, own, source)) ids.add(job.id);
  }
  ids.delete(id);
  const among = (all: { id: string }[]): string[] => all.map((own) => own.id).filter((own) => ids.has(own));
  return { datasets: among(datasets), jobs: among(jobs) };
}

export async function removeWithDerived(
  folder: DataFolder,
  area: 'datasets' | 'jobs',
  id: string,
  onRemoved: (id: string) => void,
): Promise<void> {
  const remove = async (from: typeof area, own: string): Promise<void> => {
    await folder.remove(from, own);
    onRemoved(own);
    for (const side of ['.work', 'updates'] as const) await folder.remove(side, own);
  };
  const removeDerived = async (): Promise<void> => {
    const { datasets, jobs } = derivedFrom(folder, id);
    for (const own of jobs) await remove('jobs', own);
    for (const own of datasets) await remove('datasets', own);
  };
  // Sources go last, so that a removal that was cut short can be repeated.
  await removeDerived();
  await remove(area, id);
  // For a job that was accepted meanwhile.
  await removeDerived();
}

/** Removes what killed processes left behind. */
export async function sweep(folder: DataFolder): Promise<void> {
  for (const id of folder.list('.work')) if (!isUnfinished(folder, id)) await folder.remove('.work', id);
  for (const name of folder.list('.drafts')) {
    const draft = statSync(folder.path('.drafts', name), { throwIfNoEntry: false });
    if (draft && Date.now() - draft.mtimeMs > DRAFT_LIFE_MS) await folder.remove('.drafts', name);
  }
  for (const name of folder.list('.trash')) await rm(folder.path('.trash', name), { recursive: true, force: true });
}
