import { InputError, type JobOptions, option } from '@beliefspace/core';
import type { Trainer, Weights } from '@beliefspace/encoder';
import { type CheckpointFile, type EpochRecord, readCheckpoint, writeCheckpoint } from './checkpoint.js';
import type { Plan } from './recipes/recipe.js';
import { rateShare } from './schedule.js';

/** The encoder takes some tens of steps to begin telling stances apart, and validation before that is noise. */
const STEPS_BEFORE_VALIDATION = 50;
/** Training stops after this many validated epochs without a better one. */
const PATIENCE = 2;
const CHECKPOINT_INTERVAL_MS = 30_000;

export interface RunOptions extends JobOptions {
  /** The loss of some weights on the validation votes. */
  validate(weights: Weights): Promise<number>;
  checkpoint?: CheckpointFile;
}

export function bestEpoch(history: readonly EpochRecord[]): EpochRecord {
  return history.reduce((best, record) => (record.validationLoss < best.validationLoss ? record : best));
}

/** Takes the plan's steps, from the checkpoint on if there is one, and returns the weights that validated best. */
export async function runPlan(
  trainer: Trainer,
  plan: Plan,
  options: RunOptions,
): Promise<{ weights: Weights; history: EpochRecord[] }> {
  const { checkpoint, signal } = options;
  const total = plan.epochs.flat().length;
  const firstValidated = plan.stopsEarly === false ? total : Math.min(STEPS_BEFORE_VALIDATION, total);
  const resumed = checkpoint && (await readCheckpoint(checkpoint, options));
  const history = resumed?.history ?? [];
  let best: Weights = resumed?.best ?? new Map();
  if (resumed) {
    trainer.restore(resumed.state);
    options.onWarning?.(`Resuming from step ${resumed.state.steps} of ${total}.`);
  }
  let savedAt = Date.now();
  const saveIfDue = async (): Promise<void> => {
    if (!checkpoint || (!signal?.aborted && Date.now() - savedAt < CHECKPOINT_INTERVAL_MS)) return;
    await writeCheckpoint(checkpoint, { state: await trainer.state(), history, best });
    savedAt = Date.now();
  };

  let steps = 0;
  for (const [index, batches] of plan.epochs.entries()) {
    for (const batch of batches) {
      if (++steps <= (resumed?.state.steps ?? 0)) continue;
      const loss = await trainer.step(batch(), plan.learningRate * rateShare(steps, total));
      if (!Number.isFinite(loss))
        throw new InputError(`Training diverged at step ${steps}. Lower `, option('learningRate'), '.');
      options.onProgress?.({ stage: 'Fine-tuning', done: steps, total });
      await saveIfDue();
      signal?.throwIfAborted();
    }
    const epoch = index + 1;
    if (steps < firstValidated || history.some((record) => record.epoch === epoch)) continue;
    const { weights } = await trainer.state();
    history.push({ epoch, steps, validationLoss: await options.validate(weights) });
    if (bestEpoch(history).epoch === epoch) best = weights;
    else if (epoch - bestEpoch(history).epoch >= PATIENCE) break;
  }
  return { weights: best, history };
}
