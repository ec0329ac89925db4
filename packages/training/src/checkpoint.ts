import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { InputError, type JobOptions } from '@beliefspace/core';
import { readTensors, type TrainerState, type Weights, writeTensors } from '@beliefspace/encoder';

/** What the validation statements showed, before they were taught. */
export interface Validation {
  calibration: number[];
  /** The log loss of their votes, given relative dissonance. */
  loss: number;
}

/** All that a run needs to go on. */
export interface Snapshot {
  state: TrainerState;
  validation: Validation | null;
}

export interface CheckpointFile {
  path: string;
  /** Stands for the data, model and settings. A checkpoint with another key belongs to another run. */
  key: string;
}

/** Also raised when a recipe changes what it teaches, since the steps taken so far then lead elsewhere. */
const FORMAT_VERSION = '3';

export async function writeCheckpoint({ path, key }: CheckpointFile, { state, validation }: Snapshot): Promise<void> {
  const parts = Object.entries({ weights: state.weights, moments: state.moments });
  const tensors = new Map(
    parts.flatMap(([part, own]) => Array.from(own, ([name, weight]) => [`${part}/${name}`, weight] as const)),
  );
  const metadata = {
    formatVersion: FORMAT_VERSION,
    key,
    steps: String(state.steps),
    validation: JSON.stringify(validation),
  };
  await writeTensors(`${path}.partial`, tensors, metadata)
    .then(() => rename(`${path}.partial`, path))
    .finally(() => rm(`${path}.partial`, { force: true }));
}

/** Removes a checkpoint, and whatever a killed run left of the next one. */
export async function removeCheckpoint(path: string): Promise<void> {
  for (const file of [path, `${path}.partial`]) await rm(file, { force: true });
}

/** The run's checkpoint, if it has one. Another run's is never dropped unasked. */
export async function readCheckpoint({ path, key }: CheckpointFile, job: JobOptions): Promise<Snapshot | undefined> {
  if (!existsSync(path)) return undefined;
  const { tensors, metadata } = await readTensors(path).catch(() => {
    throw new InputError(`The checkpoint ${path} is damaged. Delete it to start again.`);
  });
  // An earlier release may have planned this same run differently, and so given it another key.
  const isEarlier = Number(metadata.formatVersion) < Number(FORMAT_VERSION);
  if (metadata.key !== key && !isEarlier) {
    throw new InputError(
      `The checkpoint ${path} is from a run with other votes or settings. ` +
        'Repeat that run to finish it, or delete the file to start again.',
    );
  }
  if (metadata.formatVersion !== FORMAT_VERSION) {
    job.onWarning?.(`The checkpoint ${path} is from another release, so training starts again.`);
    return undefined;
  }
  const part = (prefix: string): Weights =>
    new Map(
      [...tensors]
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, weight]) => [name.slice(prefix.length), weight]),
    );
  return {
    state: { steps: Number(metadata.steps), weights: part('weights/'), moments: part('moments/') },
    validation: JSON.parse(metadata.validation),
  };
}
