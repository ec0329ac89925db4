import { posix } from 'node:path';
import { InputError } from '@beliefspace/core';
import { type Dense, isActivation, type Step } from '../run/head.js';
import { POOLING_MODES, type PoolingMode } from '../run/pooling.js';
import {
  findJson,
  type Json,
  MODULES_FILE,
  type ModelFiles,
  readJson,
  requireFile,
  unsupported,
  WEIGHTS_FILE,
} from './files.js';
import { readTensors } from './safetensors.js';

/** What sentence-transformers does to the transformer's token vectors. */
export interface Modules {
  /** Several modes give their vectors side by side. */
  pooling: PoolingMode[];
  /** Whether the tokens of a prompt are pooled too. */
  includePrompt: boolean;
  steps: Step[];
}

function poolingOf(settings: Json): string[] {
  if (settings.pooling_mode) return [settings.pooling_mode].flat().map(String);
  const flags = Object.keys(settings).filter((key) => key.startsWith('pooling_mode_') && settings[key]);
  const named = flags.map((flag) => flag.replace(/^pooling_mode_|(?<!len)_tokens?$/g, ''));
  const rank = (mode: string): number => POOLING_MODES.indexOf(mode as PoolingMode);
  return named.length > 0 ? named.sort((a, b) => rank(a) - rank(b)) : ['mean'];
}

async function readDense(files: ModelFiles, folder: string): Promise<Dense> {
  const settings = await readJson(await requireFile(files, posix.join(folder, 'config.json')));
  const activation = String(settings.activation_function ?? 'Tanh')
    .replace(/.*\./, '')
    .toLowerCase();
  const input = settings.module_input_name ?? 'sentence_embedding';
  if (!isActivation(activation) || settings.use_residual || input !== 'sentence_embedding') {
    throw unsupported(files.source, `${folder} has ${JSON.stringify(settings)}`, 'Choose another model.');
  }
  const path = await requireFile(files, posix.join(folder, WEIGHTS_FILE));
  const { tensors } = await readTensors(path);
  const weight = tensors.get('linear.weight');
  if (!weight) throw new InputError(`${path} lacks linear.weight. Download or save it again.`);
  return { weight, bias: tensors.get('linear.bias'), activation };
}

/** The modules that `modules.json` lists, or undefined for a plain model, which has no such file. */
export async function readModules(files: ModelFiles): Promise<Modules | undefined> {
  const modules = await findJson<{ type: string; path: string }[]>(files, MODULES_FILE);
  if (!modules) return undefined;
  const kinds = modules.map(({ type }) => type.replace(/^sentence_transformers\..*\./, ''));
  if (!/^Transformer,Pooling(,Dense|,Normalize)*$/.test(String(kinds))) {
    const remedy = 'Choose a model that is one transformer with pooling.';
    throw unsupported(files.source, `modules ${kinds.join(', ')}`, remedy);
  }
  const settings = await readJson(await requireFile(files, posix.join(modules[1].path, 'config.json')));
  const pooling = poolingOf(settings) as PoolingMode[];
  if (!pooling.every((mode) => POOLING_MODES.includes(mode))) {
    throw unsupported(files.source, `pooling "${pooling}"`, 'Choose another model.');
  }
  const steps: Modules['steps'] = [];
  for (let i = 2; i < modules.length; i++) {
    steps.push(kinds[i] === 'Dense' ? await readDense(files, modules[i].path) : 'normalize');
  }
  return { pooling, includePrompt: settings.include_prompt !== false, steps };
}
