import { inputsOf, type JobRequest } from '../requests.js';
import { datasetPath } from './datasets.js';
import type { DataFolder } from './folder.js';
import { getSaved } from './saved.js';

/** The path for each id in the request. Throws if one is missing. */
export function inputPaths(folder: DataFolder, request: JobRequest): Record<string, string> {
  return Object.fromEntries(
    inputsOf(request).map(({ key, type, id }) => [
      key,
      type === 'file' ? datasetPath(folder, id) : getSaved(folder, type, id).dir,
    ]),
  );
}
