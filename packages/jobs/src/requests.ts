import { InputError, option } from '@beliefspace/core';
import {
  checkOptions,
  evaluateOptions,
  groupsOptions,
  mapOptions,
  networkOptions,
  type OptionSchema,
  predictOptions,
  type RemoteOptions,
  simulateOptions,
  trainOptions,
  updateOptions,
} from '@beliefspace/workflows/options';

const dataset = (help: string) => ({ type: 'file', label: 'Data set', help }) as const;
const space = { type: 'space', label: 'Belief space', help: 'from train' } as const;
const network = { type: 'network', label: 'Network', help: 'from network' } as const;
const needed = <Spec>(spec: Spec) => ({ ...spec, required: true }) as const;
const votesOrSpace = { dataset: dataset('votes, in place of a space'), space };

/** For each kind of job: first what it works on, then its workflow's options. */
export const JOB_KINDS = {
  groups: { ...votesOrSpace, ...groupsOptions },
  train: { dataset: needed(dataset('votes')), ...trainOptions },
  update: { space: needed(space), dataset: dataset('later votes'), ...updateOptions },
  predict: { space: needed(space), dataset: needed(dataset('a table of person,statement')), ...predictOptions },
  evaluate: { dataset: needed(dataset('votes')), ...evaluateOptions },
  map: { ...votesOrSpace, ...mapOptions },
  network: { dataset: needed(dataset('a panel, a one-wave survey or votes')), ...networkOptions },
  simulate: { network: needed(network), ...simulateOptions },
} as const satisfies Record<string, OptionSchema>;

/** What is kept with a data set. */
export const DATASET_OPTIONS = { ...checkOptions, groups: mapOptions.groups } as const satisfies OptionSchema;

export type JobKind = keyof typeof JOB_KINDS;

/** A workflow's options, with ids in place of paths. */
export type JobRequest = { [Kind in JobKind]: { kind: Kind } & RemoteOptions<(typeof JOB_KINDS)[Kind]> }[JobKind];

/** The options that a request gives, by their keys in the workflow. It can give none of this machine's. */
export function givenOptions(request: JobRequest): { key: string; type: string; value: unknown }[] {
  const schema: OptionSchema = JOB_KINDS[request.kind];
  return Object.entries(schema).flatMap(([key, { type, field = key, local }]) => {
    const value = (request as Record<string, unknown>)[field];
    return local || value === undefined ? [] : { key, type, value };
  });
}

/** The data sets, spaces and networks that a request names. */
export function inputsOf(request: JobRequest): { key: string; type: 'file' | 'space' | 'network'; id: string }[] {
  return givenOptions(request).flatMap(({ key, type, value }) =>
    type === 'file' || type === 'space' || type === 'network' ? { key, type, id: value as string } : [],
  );
}

/** Refuses a request with both or neither of two things that stand for each other. */
export function assertOneSource(request: JobRequest, hasVotes: boolean): void {
  if (request.kind === 'update' && hasVotes === (request.dataset !== undefined))
    throw new InputError('Give either votes or ', option('dataset'), '.');
  if ((request.kind === 'map' || request.kind === 'groups') && !request.space === !request.dataset)
    throw new InputError('Give either ', option('space'), ' or ', option('dataset'), '.');
}
