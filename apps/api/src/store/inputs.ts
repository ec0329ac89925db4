import type { JobRequest } from '../schemas/jobs.js';
import { datasetPath } from './datasets.js';
import type { DataFolder } from './folder.js';
import { getSaved } from './saved.js';

/** Every field of a job's request that names something stored. */
const INPUTS = ['dataset', 'groups', 'stances', 'vectors', 'sts', 'space', 'network'] as const;

export type Inputs = Partial<Record<(typeof INPUTS)[number], string>>;

export function inputsOf(request: JobRequest): [field: keyof Inputs, id: string][] {
  const ids: Inputs = request;
  return INPUTS.flatMap((field) => (ids[field] === undefined ? [] : [[field, ids[field]]]));
}

/** The path for each id in the request. Throws if one is missing. */
export function inputPaths(folder: DataFolder, request: JobRequest): Inputs {
  const pathOf = (field: keyof Inputs, id: string): string =>
    field === 'space' || field === 'network' ? getSaved(folder, field, id).dir : datasetPath(folder, id);
  return Object.fromEntries(inputsOf(request).map(([field, id]) => [field, pathOf(field, id)]));
}
