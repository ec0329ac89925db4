import type { JobKind } from '@beliefspace/jobs';
import {
  checkOptions,
  evaluateOptions,
  groupsOptions,
  mapOptions,
  networkOptions,
  type OptionSchema,
  predictOptions,
  simulateOptions,
  trainOptions,
  updateOptions,
} from '@beliefspace/workflows/options';
import { call, send } from '../kit/client.js';
import { server } from '../kit/server.js';
import { timeOf } from '../kit/words.js';

const file = (label: string, help: string) => ({ type: 'file', label, help, required: true }) as const;

/** What the page calls each kind of job, and its options. */
export const KINDS: Record<JobKind, { name: string; schema: OptionSchema }> = {
  groups: { name: 'Opinion groups', schema: groupsOptions },
  map: { name: 'Map', schema: mapOptions },
  train: { name: 'Belief space', schema: trainOptions },
  update: {
    name: 'Later votes',
    schema: { dataset: file('Later votes', 'a table of votes, or a newer export'), ...updateOptions },
  },
  predict: {
    name: 'Predictions',
    schema: { dataset: file('Pairs', 'a table with the columns person and statement'), ...predictOptions },
  },
  evaluate: { name: 'Evaluation', schema: evaluateOptions },
  network: { name: 'Network', schema: networkOptions },
  simulate: { name: 'What-if', schema: simulateOptions },
};

/** Whether an option is kept with the data set, and so is not asked for with each job. */
export const isKept = (field: string): boolean => field === 'groups' || field in checkOptions;

const MOST_LISTED = 15;

/** Says what goes with it, and deletes it if the user agrees. */
export async function remove(area: 'datasets' | 'jobs', id: string, what: string): Promise<boolean> {
  const derived = await call<Record<typeof area, string[]>>('GET', `/${area}/${id}/derived`);
  const lines = [
    ...server.datasets.filter((own) => derived.datasets.includes(own.id)).map(({ name }) => `The file ${name}`),
    ...server.jobs
      .filter((own) => derived.jobs.includes(own.id))
      .map(({ request, created }) => `${KINDS[request.kind].name} of ${timeOf(created)}`),
  ];
  if (lines.length > MOST_LISTED) lines.splice(MOST_LISTED, Infinity, `and ${lines.length - MOST_LISTED} more`);
  const along = lines.length > 0 ? ['\n\nThese go with it:', ...lines].join('\n• ') : '';
  return confirm(`Delete ${what}?${along}`) && Boolean(await send('DELETE', `/${area}/${id}`));
}
