import { Graph, type Value } from '../graph/graph.js';
import type { Model } from '../model/load.js';
import { type Weight, type Weights, WORDS, weightNamed, weightShapes } from '../model/weights.js';
import { pack, packedEncoder } from '../run/packing.js';
import { createSession, type Input, type RuntimeOptions, toTensors } from '../run/session.js';
import { adamWFeeds, addAdamW, momentNames, nextName } from './adamw.js';
import { dropoutMasks } from './dropout.js';
import { usedVocabulary } from './vocabulary.js';

/** Adds a scalar loss on a batch's vectors, [texts, hidden], declaring whatever other inputs it needs. */
export type Loss = (g: Graph, vectors: Value) => Value;

export interface Batch {
  /** Positions in the trainer's texts. Row i of the loss's vectors is the i-th of these. */
  texts: ArrayLike<number>;
  /** The loss's own inputs, by name. */
  inputs: Record<string, Input>;
}

export interface TrainerOptions extends RuntimeOptions {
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
  state: TrainerState;
  /** One step of AdamW on every layer. Returns the loss before the step. */
  step(batch: Batch, learningRate: number): Promise<number>;
  /** The model with these weights, by default the present ones. Its vectors are not normalised. */
  model(weights?: Weights): Model;
  dispose(): Promise<void>;
}

/** Prepares to fine-tune `model` on batches of `texts`: forward pass, backward pass and optimiser are one graph. */
export async function createTrainer(
  model: Model,
  texts: readonly string[],
  loss: Loss,
  options: TrainerOptions = {},
): Promise<Trainer> {
  const { seed = 1, dropout = true } = options;
  const tokens = texts.map(model.tokenizer.tokenize);
  const vocabulary = usedVocabulary(weightNamed(model.weights, WORDS), tokens);
  const weights = new Map<string, Weight>();
  const moments = new Map<string, Weight>();
  const g = new Graph();
  for (const name of weightShapes(model.config).keys()) {
    const weight = name === WORDS ? vocabulary.table : weightNamed(model.weights, name);
    weights.set(g.parameter(name, weight.shape), weight);
    const zeros = { shape: weight.shape, data: new Float32Array(weight.data.length) };
    for (const moment of momentNames(name)) moments.set(moment, zeros);
  }
  const masks = dropoutMasks(g, model.config, seed);
  const vectors = packedEncoder(g, model.config, dropout ? masks.apply : undefined);
  const value = loss(g, vectors);
  g.output('loss', value);
  addAdamW(g, value, new Map(Array.from(weights, ([name, { shape }]) => [name, shape])));
  const session = await createSession(g, options);

  const trainer: Trainer = {
    state: { steps: 0, weights, moments },
    dispose: () => session.release(),
    async step(batch, learningRate) {
      const steps = trainer.state.steps + 1;
      const members = Array.from(batch.texts, (index) => tokens[index]);
      const { feeds, shapes } = pack(members, model, vocabulary.rowOf);
      const outputs = await session.run({
        ...toTensors([...trainer.state.weights, ...trainer.state.moments, ...Object.entries(batch.inputs)]),
        ...feeds,
        ...masks.feeds(shapes, steps),
        ...adamWFeeds(steps, learningRate),
      });
      const read = (name: string): Float32Array => outputs[name].data as Float32Array;
      const next = (old: Weights): Weights =>
        new Map(Array.from(old, ([name, { shape }]) => [name, { shape, data: read(nextName(name)) }]));
      trainer.state = { steps, weights: next(trainer.state.weights), moments: next(trainer.state.moments) };
      return read('loss')[0];
    },
    model(trained) {
      const current = trained ?? trainer.state.weights;
      const words = vocabulary.merge(weightNamed(current, WORDS));
      return { ...model, normalize: false, weights: new Map([...model.weights, ...current, [WORDS, words]]) };
    },
  };
  return trainer;
}
