export { type Inference, type InferenceModel, loadInferenceModel } from './frozen/inference-model.js';
export type { FrozenOptions } from './frozen/load-backbone.js';
export { type EmbedderOptions, type FrozenEmbedder, loadEmbedder } from './frozen/load-embedder.js';
export type { Graph, Value } from './graph/graph.js';
export * as operations from './graph/operations.js';
export { loadModel, type Model } from './model/load.js';
export { readTensors, writeTensors } from './model/safetensors.js';
export { saveModel } from './model/save.js';
export type { Weight, Weights } from './model/weights.js';
export { createEmbedder, type Embedder, embedTexts, type LayerVectors } from './run/embedder.js';
export { exportOnnx } from './run/export.js';
export type { RuntimeOptions } from './run/session.js';
export {
  type Batch,
  createTrainer,
  type Loss,
  type Trainer,
  type TrainerOptions,
  type TrainerState,
} from './train/trainer.js';
export { tripletInputs, tripletLoss } from './train/triplet-loss.js';
