import type { JobOptions } from '@beliefspace/core';
import { type Config, mostTokens, runnableConfig } from '../model/config.js';
import { type Json, type ModelFiles, ONNX_FILE, WEIGHTS_FILE } from '../model/files.js';
import { loadTokenizer, type TextReader } from '../model/tokenizer.js';
import type { Backbone } from '../run/backbone.js';
import type { RuntimeOptions } from '../run/session.js';
import { onnxBackbone } from './onnx-backbone.js';
import { storedBackbone } from './stored-backbone.js';

/** Where neither the model nor its tokenizer states a length. */
const USUAL_POSITIONS = 512;

const FLOAT_FILES = [ONNX_FILE, 'model.onnx'];
/** The names of sentence-transformers and of Transformers.js. Files for AVX-512 overflow on other x64 processors. */
const QUANTIZED_FILES = [
  process.arch === 'arm64' ? 'onnx/model_qint8_arm64.onnx' : 'onnx/model_quint8_avx2.onnx',
  'onnx/model_quantized.onnx',
];

export interface FrozenOptions extends RuntimeOptions, JobOptions {
  /**
   * On the CPU, multiply in 8 bits, which is faster and less exact. Safetensors are rounded as they load; of ONNX files,
   * the 8-bit one is taken if there is one. Default: false.
   */
  quantized?: boolean;
}

interface Loaded {
  tokenizer: TextReader;
  backbone: Backbone;
  /** Which output of an ONNX file is read. */
  output?: string;
  /** The weights and their configuration, where our own transformer runs them. */
  stored?: { path: string; config: Config };
}

/** Our own transformer needs no padding, and so comes first. Any other architecture runs from its ONNX file. */
export async function loadBackbone(
  model: { files: ModelFiles; config: Json },
  outputs: readonly string[],
  options: FrozenOptions,
): Promise<Loaded> {
  const { files, config: json } = model;
  const quantized = Boolean(options.quantized) && (options.device ?? 'cpu') === 'cpu';
  const config = runnableConfig(json);
  const positions = config ? mostTokens(config) : Number(json.max_position_embeddings ?? USUAL_POSITIONS);
  const tokenizer = await loadTokenizer(files, positions);
  const path = config && (await files.find(WEIGHTS_FILE));
  if (path)
    return { tokenizer, backbone: await storedBackbone(path, config, quantized, options), stored: { path, config } };
  for (const name of [...(quantized ? QUANTIZED_FILES : []), ...FLOAT_FILES]) {
    if (!(await files.find(name))) continue;
    const { output, ...backbone } = await onnxBackbone(model, name, outputs, options);
    // An 8-bit file scales its numbers by the largest in the batch, so a text must be alone not to depend on others.
    return { tokenizer, output, backbone: QUANTIZED_FILES.includes(name) ? { ...backbone, batchTokens: 1 } : backbone };
  }
  throw files.missing(
    config
      ? `${WEIGHTS_FILE} or ${ONNX_FILE}`
      : `${ONNX_FILE}, which an unsupported architecture (${json.model_type}) needs`,
    'Choose a model that has one, or write it with Python\'s SentenceTransformer(name, backend="onnx").save(folder).',
  );
}
