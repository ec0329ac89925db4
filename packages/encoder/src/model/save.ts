import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { exportOnnx, exportWithExternalData, fitsOneFile } from '../run/export.js';
import * as files from './files.js';
import type { Model } from './load.js';
import { writeTensors } from './safetensors.js';

/** Writes a folder that `loadModel` and Python's sentence-transformers both load, with `onnx/model.onnx` beside. */
export async function saveModel(model: Model, folder: string): Promise<void> {
  const write = async (name: string, content: Uint8Array | object): Promise<void> => {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content instanceof Uint8Array ? content : JSON.stringify(content, null, 2));
  };
  for (const name of files.INHERITED_FILES) {
    if (existsSync(join(model.folder, name))) await write(name, await readFile(join(model.folder, name)));
  }
  // The base may have been stored in half precision, which Python would then round these weights to.
  const config = await files.readJson(join(model.folder, files.CONFIG_FILE));
  await write(files.CONFIG_FILE, { ...config, torch_dtype: 'float32', dtype: 'float32' });
  const kinds = ['Transformer', 'Pooling', ...(model.normalize ? ['Normalize'] : [])];
  await write(
    files.MODULES_FILE,
    kinds.map((kind, idx) => ({
      idx,
      name: String(idx),
      path: idx === 0 ? '' : `${idx}_${kind}`,
      type: `sentence_transformers.models.${kind}`,
    })),
  );
  await write(files.SENTENCE_CONFIG_FILE, {
    max_seq_length: model.tokenizer.maxLength,
    do_lower_case: model.tokenizer.lowerCase,
  });
  await write(files.POOLING_FILE, {
    word_embedding_dimension: model.config.hidden_size,
    pooling_mode_cls_token: model.pooling === 'cls',
    pooling_mode_mean_tokens: model.pooling === 'mean',
  });
  await writeTensors(join(folder, files.WEIGHTS_FILE), model.weights, { format: 'pt' });
  if (fitsOneFile(model)) return write(files.ONNX_FILE, exportOnnx(model));
  const { graph, data } = exportWithExternalData(model, 'model.onnx_data');
  await write(files.ONNX_FILE, graph);
  await writeFile(join(folder, `${files.ONNX_FILE}_data`), data);
}
