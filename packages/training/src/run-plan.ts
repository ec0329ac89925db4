import { InputError, type JobOptions, option } from '@beliefspace/core';
import type { Trainer } from '@beliefspace/encoder';
import { type CheckpointFile, readCheckpoint, type Validation, writeCheckpoint } from './checkpoint.js';
import type { Plan } from './recipes/recipe.js';
import { rateShare } from './schedule.js';

const CHECKPOINT_INTERVAL_MS = 30_000;

export interface RunOptions extends JobOptions {
  /** Scores the present weights on the validation votes. */
  validate(): Promise<Validation>;
  checkpoint?: CheckpointFile;
}

/** Takes the plan's steps, from the checkpoint on if there is one. Gives the validation, if the plan has one. */
export async function runPlan(trainer: Trainer, plan: Plan, options: RunOptions): Promise<Validation | null> {
  const { checkpoint, signal } = options;
  const { steps: total, outcome } = plan;
  const resumed = checkpoint && (await readCheckpoint(checkpoint, options));
  let validation = resumed?.validation ?? null;
  if (resumed) {
    trainer.restore(resumed.state);
    options.onWarning?.(`Resuming from step ${resumed.state.steps} of ${total}.`);
  }
  let savedAt = Date.now();
  for (let step = (resumed?.state.steps ?? 0) + 1; step <= total; step++) {
    const loss = await trainer.step(plan.batch(step), plan.learningRate * rateShare(step, total));
    if (!Number.isFinite(loss)) {
      throw new InputError(`Training diverged at step ${step}. Lower `, option('learningRate'), '.');
    }
    if ('validateAt' in outcome && step === outcome.validateAt) validation = await options.validate();
    options.onProgress?.({ stage: 'Fine-tuning', done: step, total });
    if (checkpoint && (signal?.aborted || Date.now() - savedAt >= CHECKPOINT_INTERVAL_MS)) {
      await writeCheckpoint(checkpoint, { state: await trainer.state(), validation });
      savedAt = Date.now();
    }
    signal?.throwIfAborted();
  }
  return validation;
}
