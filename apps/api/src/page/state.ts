import type { Dataset } from '@beliefspace/jobs';
import type { JobView as Job } from '../schemas/jobs.js';
import { call } from './client.js';

interface State {
  datasets: Dataset[];
  jobs: Job[];
  spaces: string[];
  models: string[];
}

export const state: State = { datasets: [], jobs: [], spaces: [], models: [] };

/** Called after every refresh. */
export const renderers: (() => void)[] = [];

async function load(): Promise<void> {
  Object.assign(state, ...(await Promise.all(Object.keys(state).map((name) => call<object>('GET', `/${name}`)))));
  for (const render of renderers) render();
}

let loading = Promise.resolve();

/** In turn, so that an older answer never replaces a newer one. */
export function refresh(): Promise<void> {
  loading = loading.then(load, load);
  return loading;
}

export const isActive = ({ state }: Job): boolean => state === 'queued' || state === 'running';

export const timeOf = (created: string): string =>
  new Date(created).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The name of the file that a data set holds, or that a job, space or network came from. */
export function nameOf(id: string): string {
  const files = state.datasets.find((dataset) => dataset.id === id)?.files;
  if (files) return files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;
  const request = state.jobs.find((job) => job.id === id)?.request;
  if (!request) return id;
  return nameOf(
    request.kind === 'map' ? request.space : request.kind === 'simulate' ? request.network : request.dataset,
  );
}
