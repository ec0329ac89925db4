import {
  evaluateOptions,
  mapOptions,
  networkOptions,
  type OptionSchema,
  type RemoteOptions,
  simulateOptions,
  trainOptions,
} from '@beliefspace/workflows/options';

const dataset = (help: string) => ({ type: 'file', label: 'Data set', help, required: true }) as const;
const space = { type: 'space', label: 'Belief space', help: 'from train', required: true } as const;
const network = { type: 'network', label: 'Network', help: 'from network', required: true } as const;

/** For each kind of job: what it works on, and its workflow's options. */
export const JOB_KINDS = {
  train: { dataset: dataset('votes'), ...trainOptions },
  evaluate: { dataset: dataset('votes'), ...evaluateOptions },
  map: { space, ...mapOptions },
  network: { dataset: dataset('a panel, a one-wave survey or votes'), ...networkOptions },
  simulate: { network, ...simulateOptions },
} as const satisfies Record<string, OptionSchema>;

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
