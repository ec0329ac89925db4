import { beliefTexts, InputError, type JobOptions, type Vectors } from '@beliefspace/core';
import { type FrozenEmbedder, loadEmbedder, type RuntimeOptions } from '@beliefspace/encoder';
import type { Drafts } from '@beliefspace/prediction';
import { DirectionModel } from './direction.js';
import { unreadableTexts, warnOfUnreadable } from './language.js';
import type { Space } from './space.js';
import { encoderFolder } from './store/open.js';
import { frozenVectors, loadFrozen, readsEnglishOnly } from './text-models.js';

export interface LoadOptions extends RuntimeOptions, JobOptions {
  /** Gives the two vectors of each new statement, in place of the space's encoder. */
  beliefsOf?: (statements: string[]) => Promise<Vectors>;
}

/** A saved space's models for new texts. Each is loaded when it is first needed. */
export class DraftModels {
  readonly direction: DirectionModel;
  private readonly loaded = new Map<'encoder' | 'frozen', Promise<FrozenEmbedder>>();

  constructor(
    private readonly dir: string,
    private readonly space: Space,
    private readonly options: LoadOptions,
  ) {
    this.direction = new DirectionModel(space.textModels.inference, options);
  }

  /** A load that failed, as a download may, is tried again by the next call. */
  private load(role: 'encoder' | 'frozen', start: () => Promise<FrozenEmbedder>): Promise<FrozenEmbedder> {
    const model = this.loaded.get(role) ?? start();
    this.loaded.set(role, model);
    model.catch(() => this.loaded.delete(role));
    return model;
  }

  encoder(): Promise<FrozenEmbedder> {
    return this.load('encoder', async () => loadEmbedder(await encoderFolder(this.dir), this.options));
  }

  /** The vectors of new statements, and those among them whose language the inference model cannot read. */
  async read(texts: string[], job: JobOptions): Promise<Omit<Drafts, 'statements'> & { foreign: Set<string> }> {
    const { textModels, template, beliefs: own } = this.space;
    const { frozen: source, inference } = textModels;
    let [beliefs, unreadable] = [await this.options.beliefsOf?.(texts), [] as string[]];
    if (!beliefs) {
      const encoder = await this.encoder();
      beliefs = await encoder.embed(beliefTexts(texts, template), job);
      unreadable = unreadableTexts(encoder, texts);
      warnOfUnreadable(unreadable, texts.length, job);
    }
    if (beliefs.dimensions !== own.dimensions) {
      throw new InputError(
        `The vectors have ${beliefs.dimensions} numbers, and the space's have ${own.dimensions}. Use one encoder.`,
      );
    }
    const embedder = source && (await this.load('frozen', () => loadFrozen(source, { ...this.options, ...job })));
    return {
      beliefs,
      frozen: embedder ? await frozenVectors(embedder, texts, job) : undefined,
      foreign: new Set(inference && readsEnglishOnly(inference) ? unreadable : []),
    };
  }

  async dispose(): Promise<void> {
    const models = Array.from(this.loaded.values(), async (model) => (await model).dispose());
    await Promise.allSettled([...models, this.direction.dispose()]);
  }
}
