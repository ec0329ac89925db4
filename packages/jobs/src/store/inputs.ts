import { inputsOf, JOB_KINDS, type JobRequest } from '../requests.js';
import { type Dataset, datasetPath, findDataset, getDataset } from './datasets.js';
import type { DataFolder } from './folder.js';
import { findJob, isUnfinished, type StoredJob } from './jobs.js';
import { getSaved } from './saved.js';
import { updatesBefore, updatesOf } from './updates.js';

const MAKERS = { space: ['train', 'update'], network: ['network'] };

/** The path for each id in the request. Throws if one is missing. */
export function inputPaths(folder: DataFolder, request: JobRequest): Record<string, string> {
  return Object.fromEntries(
    inputsOf(request).map(({ key, type, id }) => [
      key,
      type === 'file' ? datasetPath(folder, id) : getSaved(folder, type, id).dir,
    ]),
  );
}

/** Throws unless each id in the request names something that is there, or that an unfinished job will make. */
export function assertInputs(folder: DataFolder, request: JobRequest): void {
  for (const { type, id } of inputsOf(request)) {
    if (type === 'file') getDataset(folder, id);
    else if (!isUnfinished(folder, id) || !MAKERS[type].includes(findJob(folder, id)?.request.kind ?? ''))
      getSaved(folder, type, id);
  }
}

/** The jobs that must end before this one starts: those that it names, and earlier updates of its space. */
export function awaitedBy(folder: DataFolder, { id, request, created }: StoredJob): string[] {
  if (request.kind === 'update') return [request.space, ...updatesBefore(folder, request.space, id)];
  const isEarlier = (update: string): boolean =>
    isUnfinished(folder, update) && (findJob(folder, update)?.created ?? '') <= created;
  return inputsOf(request).flatMap((input) => [input.id, ...updatesOf(folder, input.id).filter(isEarlier)]);
}

/** The data set that a job, a space or a network goes back to. */
export function originOf(folder: DataFolder, id: string): Dataset | undefined {
  const request = findJob(folder, id)?.request;
  return request ? originOf(folder, inputsOf(request)[0].id) : findDataset(folder, id);
}

/** Fills in what the request leaves out from the options kept with its data set. A space passes on only its groups. */
export function withKeptOptions(folder: DataFolder, request: JobRequest): JobRequest {
  const { dataset } = request as { dataset?: string };
  const origin = originOf(folder, inputsOf(request)[0].id);
  const kept = { groups: origin?.options.groups, source: origin?.name };
  const options: Record<string, unknown> = { ...kept, ...(dataset && getDataset(folder, dataset).options) };
  const fields = Object.entries(JOB_KINDS[request.kind]).map(([key, spec]) => spec.field ?? key);
  return { ...Object.fromEntries(fields.map((field) => [field, options[field]])), ...request };
}
