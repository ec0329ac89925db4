import { createVectors, type JobOptions, type Vectors } from '@beliefspace/core';
import { Graph, type Value } from '../graph/graph.js';
import type { Model } from '../model/load.js';
import type { Sequence } from '../model/tokenizer.js';
import { RELATIVE_BIAS, type Weight, type Weights, WORDS, weightNamed, weightShapes } from '../model/weights.js';
import { modelBackbone, runAll, type StagedJob, type TokenVectors } from '../run/backbone.js';
import { pack, packedEncoder } from '../run/packing.js';
import { pool, stack } from '../run/pooling.js';
import { createSession, type Input, type RuntimeOptions, toTensors } from '../run/session.js';
import { adamWFeeds, addAdamW, momentNames, nextName } from './adamw.js';
import { dropoutMasks } from './dropout.js';
import { type FreezingOptions, freezeLayers } from './frozen-layers.js';
import { ResidentTensors } from './resident.js';
import { usedVocabulary } from './vocabulary.js';

/** Adds a scalar loss on a batch's vectors, [texts, hidden], declaring whatever other inputs it needs. */
export type Loss = (g: Graph, vectors: Value) => Value;

export interface Batch {
  /** Positions in the trainer's texts. Row i of the loss's vectors is the i-th of these. */
  texts: ArrayLike<number>;
  /** The loss's own inputs, by name. */
  inputs: Record<string, Input>;
}

export interface TrainerOptions extends RuntimeOptions, FreezingOptions, JobOptions {
  /** Fixes the dropout masks. Default 1. */
  seed?: number;
  /** Whether to drop out at the rates of the model's configuration. Default true. */
  dropout?: boolean;
}

/** All that a step changes. A step replaces the tensors and never writes to them, so a state can be kept. */
export interface TrainerState {
  steps: number;
  weights: Weights;
  moments: Weights;
}

export interface Trainer {
  /** One step of AdamW on every layer that is not frozen. Returns the loss before the step. */
  step(batch: Batch, learningRate: number): Promise<number>;
  /** The present state. Under WebGPU it lives on the device between steps, and this fetches it. */
  state(): Promise<TrainerState>;
  restore(state: TrainerState): void;
  /** The model with these weights, by default the present ones (under WebGPU, call `state` first). Not normalised. */
  model(weights?: Weights): Model;
  /** The vectors of that model for the trainer's texts, or for those at some positions. No frozen layer runs again. */
  embed(options?: { weights?: Weights; texts?: ArrayLike<number> } & StagedJob): Promise<Vectors>;
  dispose(): Promise<void>;
}

/** Prepares to fine-tune `model` on batches of `texts`: forward pass, backward pass and optimiser are one graph. */
export async function createTrainer(
  model: Model,
  texts: readonly string[],
  loss: Loss,
  options: TrainerOptions = {},
): Promise<Trainer> {
  const { seed = 1, dropout = true, frozenLayers, device = 'cpu' } = options;
  const sequences = texts.map((text) => ({ ids: model.tokenizer.tokenize(text) }));
  const sequencesAt = (positions: ArrayLike<number>): Sequence[] => Array.from(positions, (index) => sequences[index]);
  const frozen = frozenLayers === undefined ? undefined : await freezeLayers(model, sequences, frozenLayers, options);
  const vocabulary = frozen
    ? undefined
    : usedVocabulary(
        weightNamed(model.weights, WORDS),
        sequences.map(({ ids }) => ids),
      );
  const weights = new Map<string, Weight>();
  const moments = new Map<string, Weight>();
  const g = new Graph();
  for (const name of weightShapes(model.config).keys()) {
    const weight = (name === WORDS && vocabulary?.table) || weightNamed(model.weights, name);
    if (frozen?.names.has(name)) {
      // MPNet's layers all share this one.
      if (name === RELATIVE_BIAS) g.borrow(name, weight);
      continue;
    }
    weights.set(g.parameter(name, weight.shape), weight);
    const zeros = { shape: weight.shape, data: new Float32Array(weight.data.length) };
    for (const moment of momentNames(name)) moments.set(moment, zeros);
  }
  const tensors = new ResidentTensors(options);
  const masks = dropoutMasks(g, model.config, seed, device === 'webgpu' ? (run) => tensors.upload(run) : undefined);
  const vectors = packedEncoder(g, model.config, dropout ? masks.apply : undefined, frozenLayers);
  const value = loss(g, vectors);
  g.output('loss', value);
  addAdamW(g, value, new Map(Array.from(weights, ([name, { shape }]) => [name, shape])), device !== 'cpu');
  const session = await createSession(g, options, [...weights.keys(), ...moments.keys()].map(nextName));
  const [weightNames, sumNames] = [weights, moments].map((part) => [...part.keys()]);
  let steps = 0;

  const trainer: Trainer = {
    async step(batch, learningRate) {
      const members = sequencesAt(batch.texts);
      const { feeds, shapes } = pack(
        members.map(({ ids }) => ids),
        model,
        vocabulary?.rowOf,
      );
      const outputs = await session.run({
        ...tensors.feeds,
        ...toTensors(Object.entries(batch.inputs)),
        ...feeds,
        ...(frozen && { lower: await frozen.outputs(members) }),
        ...(await masks.feeds(shapes, steps + 1)),
        ...adamWFeeds(steps + 1, learningRate),
      });
      tensors.advance(outputs);
      steps++;
      return (outputs.loss.data as Float32Array)[0];
    },
    async state() {
      await tensors.fetch();
      return { steps, weights: tensors.read(weightNames), moments: tensors.read(sumNames) };
    },
    restore(state) {
      steps = state.steps;
      tensors.load(new Map([...state.weights, ...state.moments]));
    },
    model(trained = tensors.read(weightNames)) {
      const all = new Map([...model.weights, ...trained]);
      if (vocabulary) all.set(WORDS, vocabulary.merge(weightNamed(trained, WORDS)));
      return { ...model, normalize: false, weights: all };
    },
    async embed({ weights, texts, stage = 'Embedding', ...job } = {}) {
      const members = texts ? sequencesAt(texts) : sequences;
      if (members.length === 0) return createVectors(0, model.config.hidden_size);
      const backbone = await modelBackbone(trainer.model(weights ?? (await trainer.state()).weights), options, frozen);
      const pooled = ({ final }: TokenVectors): Float32Array => pool(final, [model.pooling]);
      return stack(await runAll(backbone, members, pooled, { ...job, stage }).finally(backbone.dispose));
    },
    async dispose() {
      await tensors.dispose();
      await frozen?.dispose();
      await session.release();
    },
  };
  trainer.restore({ steps, weights, moments });
  return trainer;
}
