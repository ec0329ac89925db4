import { isInputError, type JobOptions } from '@beliefspace/core';
import { type InferenceModel, loadInferenceModel, type RuntimeOptions } from '@beliefspace/encoder';
import type { Classify } from '@beliefspace/prediction';
import { frozenRuntime } from './text-models.js';

/** An inference model that is loaded when it is first asked. */
export class DirectionModel {
  private model?: Promise<InferenceModel>;

  constructor(
    private readonly source: string | undefined,
    private readonly options: RuntimeOptions & JobOptions,
  ) {}

  /** Runs `work` with the model. Where there is none, or it cannot be had, it warns and runs `work` without. */
  async use<T>(work: (classify?: Classify) => Promise<T>, job: JobOptions): Promise<T> {
    const { source } = this;
    const classify: Classify = async (pairs) => {
      if (!source) throw new Unavailable('No inference model serves this space.');
      this.model ??= loadInferenceModel(source, frozenRuntime({ ...this.options, ...job }));
      const model = await this.model.catch((error) => {
        this.model = undefined;
        throw isInputError(error) ? new Unavailable(error.message) : error;
      });
      return model.classify(pairs, job);
    };
    try {
      return await work(classify);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      job.onWarning?.(
        `Direction was not checked, so a statement and its opposite are predicted alike. ${error.message}`,
      );
      return work();
    }
  }

  async dispose(): Promise<void> {
    await this.model?.then((model) => model.dispose());
  }
}

class Unavailable extends Error {}
