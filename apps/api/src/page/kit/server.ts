import type { Dataset } from '@beliefspace/jobs';
import type { JobView as Job } from '../../schemas/jobs.js';
import { call, type Failure } from './client.js';

const LISTS = ['datasets', 'jobs', 'spaces', 'networks', 'models'];
const POLL_MS = { busy: 500, idle: 5000 };
const PATIENCE_MS = 10_000;

/** All that the page knows. It keeps no choice that matters to itself, so a reload or a second tab shows the same. */
export const server = {
  status: 'unknown' as 'unknown' | 'up' | 'down' | 'locked',
  /** How often it has come back, upon which questions are asked again. */
  returns: 0,
  datasets: [] as Dataset[],
  /** Newest first. */
  jobs: [] as Job[],
  spaces: [] as string[],
  networks: [] as string[],
  models: [] as string[],
};

export const isActive = ({ state }: Job): boolean => state === 'queued' || state === 'running';

let onChange = (): void => {};
let timer: number | undefined;
let loading = Promise.resolve();

async function load(): Promise<void> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const lists = await Promise.all(LISTS.map((name) => call<object>('GET', `/${name}`, undefined, signal)));
    Object.assign(server, ...lists, { status: 'up', returns: server.returns + Number(server.status !== 'up') });
  } catch (error) {
    server.status = (error as Failure).status === 401 ? 'locked' : 'down';
  }
  onChange();
  clearTimeout(timer);
  const isBusy = server.status === 'down' || (server.status === 'up' && server.jobs.some(isActive));
  timer = window.setTimeout(refresh, isBusy ? POLL_MS.busy : POLL_MS.idle);
}

/** In turn, so that an older answer never replaces a newer one. */
export function refresh(): Promise<void> {
  loading = loading.then(load);
  return loading;
}

export function watch(listener: () => void): void {
  onChange = listener;
  addEventListener('focus', refresh);
  void refresh();
}

/** The jobs of a kind whose request has this id in this field. */
export const jobsOn = (field: 'dataset' | 'space' | 'network', id: string, kind: Job['request']['kind']): Job[] =>
  server.jobs.filter(({ request }) => request.kind === kind && (request as Record<string, unknown>)[field] === id);
