import { InputError, option, quote, quoteSome } from '@beliefspace/core';
import { ENCODING_FILE, findJson } from '../model/files.js';
import { type Modules, readModules } from '../model/modules.js';
import { openModel } from '../model/open.js';
import type { TextReader } from '../model/tokenizer.js';
import { type Embedder, embedderOf } from '../run/embedder.js';
import { type FrozenOptions, loadBackbone } from './load-backbone.js';

const TOKEN_OUTPUTS = ['last_hidden_state', 'token_embeddings'];
const POOLED_OUTPUT = 'sentence_embedding';

export interface EmbedderOptions extends FrozenOptions {
  /** Which of the model's prompts goes before each text, such as `query`. Default: the model's default, if any. */
  promptName?: string;
}

export interface FrozenEmbedder extends Embedder {
  /** The hub's commit. `id@revision` loads this very model again. */
  revision?: string;
  tokenizer: TextReader;
}

/** What `config_sentence_transformers.json` says of encoding. */
interface Encoding {
  prompts?: Record<string, string>;
  default_prompt_name?: string;
  truncate_dim?: number;
}

function promptOf({ prompts = {} }: Encoding, name: string | undefined, source: string): string {
  if (!name) return '';
  if (Object.hasOwn(prompts, name)) return prompts[name];
  const known = quoteSome(Object.keys(prompts)) || 'none';
  throw new InputError(`${source} has no prompt ${quote(name)}; it has ${known}. Change `, option('promptName'), '.');
}

/**
 * A sentence encoder that is only run: any folder or Hugging Face id with an ONNX file, or with safetensors of BERT,
 * RoBERTa, XLM-R, MPNet or DeBERTa-v3. Its vectors are those of sentence-transformers' `encode`.
 */
export async function loadEmbedder(source: string, options: EmbedderOptions = {}): Promise<FrozenEmbedder> {
  const model = await openModel(source, options);
  const listed = await readModules(model.files);
  const encoding = (await findJson<Encoding>(model.files, ENCODING_FILE)) ?? {};
  const prompt = promptOf(encoding, options.promptName ?? encoding.default_prompt_name, source);
  // An export without modules.json may hold the modules in its graph.
  const outputs = listed ? [...TOKEN_OUTPUTS, POOLED_OUTPUT] : [POOLED_OUTPUT, ...TOKEN_OUTPUTS];
  const { tokenizer, backbone, output } = await loadBackbone(model, outputs, options);
  const isDecoder = String(model.config.architectures).endsWith('ForCausalLM');
  const plain: Modules = { pooling: [isDecoder ? 'lasttoken' : 'mean'], includePrompt: true, steps: [] };
  const modules = (output !== POOLED_OUTPUT && listed) || plain;
  if (encoding.truncate_dim) modules.steps.push({ keep: encoding.truncate_dim });
  return { ...(await embedderOf(backbone, tokenizer, modules, prompt)), revision: model.files.revision, tokenizer };
}
