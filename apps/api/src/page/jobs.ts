import type { JobRequest } from '@beliefspace/jobs';
import type { JobView as Job } from '../schemas/jobs.js';
import { call } from './client.js';
import { byId, h, list, reportingTo } from './dom.js';
import { asLabels } from './fields.js';
import { isActive, nameOf, refresh, renderers, state, timeOf } from './state.js';

const KINDS = { train: 'Training', evaluate: 'Evaluation', map: 'Map', network: 'Network', simulate: 'Simulation' };

/** Training jobs started on this page, each with the groups for its map. */
const awaitingMap = new Map<string, string | undefined>();
/** A row is kept while only its progress changes, so that a click or the focus is not lost. */
const rows = new Map<string, { look: string; element: HTMLElement }>();

/** Gives the job's id. */
export async function startJob(request: JobRequest): Promise<string> {
  const { id } = await call<Job>('POST', '/jobs', request);
  await refresh();
  byId('jobs').firstElementChild?.scrollIntoView({ block: 'nearest' });
  return id;
}

export const mapWhenTrained = (job: string, groups?: string): void => void awaitingMap.set(job, groups);

const action = (label: string, act: () => Promise<unknown>): HTMLElement =>
  h('button', { type: 'button', onclick: reportingTo('jobs-error', () => act().then(refresh)) }, label);

function rowOf(job: Job, needsMap: boolean): HTMLElement {
  const { id, request, report, error } = job;
  const warnings = job.warningParts.map(asLabels);
  const remove = async (): Promise<unknown> =>
    confirm('Delete this job and everything made from it?') && call('DELETE', `/jobs/${id}`);
  const status = h('div', { className: 'quiet' }, `${timeOf(job.created)}, ${job.state}`);
  return h(
    'li',
    {},
    h(
      'div',
      { className: 'row' },
      h('div', { className: 'grow' }, h('b', {}, KINDS[request.kind]), ` of ${nameOf(id)}`, status),
      report && h('a', { className: 'button primary', href: report, target: '_blank' }, 'Open the report'),
      needsMap && action('Map it', () => startJob({ kind: 'map', space: id })),
      isActive(job) ? action('Cancel', () => call('POST', `/jobs/${id}/cancel`)) : action('Delete', remove),
    ),
    job.state === 'running' && h('label', {}, h('span', {}), h('progress', {})),
    error && h('p', { className: 'error' }, asLabels(error.parts ?? [error.detail])),
    warnings.length > 0 && h('div', { className: 'quiet' }, list(warnings)),
  );
}

function render(): void {
  const mapped = new Set(
    state.jobs.flatMap(({ request, state }) =>
      request.kind === 'map' && state !== 'failed' && state !== 'cancelled' ? request.space : [],
    ),
  );
  const elements = state.jobs.map((job) => {
    const { id, progress } = job;
    const isSpace = job.request.kind === 'train' && job.state === 'succeeded';
    const needsMap = isSpace && !mapped.has(id) && !awaitingMap.has(id);
    if (isSpace && awaitingMap.has(id)) {
      void reportingTo('jobs-error', () => startJob({ kind: 'map', space: id, groups: awaitingMap.get(id) }))();
      awaitingMap.delete(id);
    }
    const look = JSON.stringify([job.state, job.report, job.warnings, needsMap]);
    const row = rows.get(id);
    const element = row?.look === look ? row.element : rowOf(job, needsMap);
    rows.set(id, { look, element });
    const bar = element.querySelector('progress');
    if (bar && progress && progress.total > 0) {
      bar.value = progress.done / progress.total;
      (bar.previousSibling as Node).textContent = progress.stage;
    }
    return element;
  });
  const shown = byId('jobs');
  if (elements.length !== shown.children.length || elements.some((element, at) => element !== shown.children[at]))
    shown.replaceChildren(...elements);
  byId('jobs-section').hidden = elements.length === 0;
}

export function setUpJobs(): void {
  renderers.push(render);
}
