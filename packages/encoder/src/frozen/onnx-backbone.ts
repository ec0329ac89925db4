import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { InputError, isInputError } from '@beliefspace/core';
import proto from 'onnx-proto';
import { type InferenceSession, Tensor } from 'onnxruntime-common';
import { type Json, type ModelFiles, requireFile, unreadable } from '../model/files.js';
import type { Sequence } from '../model/tokenizer.js';
import { type Backbone, batchTokens } from '../run/backbone.js';
import { createSession, type RuntimeOptions } from '../run/session.js';

/** A larger file holds its own weights, and is not parsed for the names of others. */
const MOST_GRAPH_BYTES = 64e6;

async function externalFiles(path: string): Promise<Set<string>> {
  if ((await stat(path)).size > MOST_GRAPH_BYTES) return new Set();
  const { graph } = proto.onnx.ModelProto.decode(await readFile(path));
  const inNodes = graph?.node?.flatMap(({ attribute }) => attribute?.map(({ t }) => t) ?? []) ?? [];
  const entries = [...(graph?.initializer ?? []), ...inNodes].flatMap((tensor) => tensor?.externalData ?? []);
  return new Set(entries.filter(({ key }) => key === 'location').map(({ value }) => String(value)));
}

async function openSession(files: ModelFiles, name: string, options: RuntimeOptions): Promise<InferenceSession> {
  const path = await requireFile(files, name);
  const explain = (error: unknown): never => {
    throw isInputError(error) ? error : unreadable(path, error);
  };
  for (const location of await externalFiles(path).catch(explain)) {
    await requireFile(files, posix.join(posix.dirname(name), location));
  }
  return createSession(path, options).catch(explain);
}

/** What each usual input holds at a token's place. Sequences are padded on the right. */
function usualInputs(config: Json): Record<string, (sequence: Sequence, place: number) => number> {
  return {
    input_ids: ({ ids }, place) => ids[place] ?? Number(config.pad_token_id ?? 0),
    attention_mask: ({ ids }, place) => Number(place < ids.length),
    token_type_ids: ({ types }, place) => (Number(config.type_vocab_size) > 1 && types?.[place]) || 0,
    position_ids: (_, place) => place,
  };
}

/** Any transformer from its ONNX file, by the first of `outputs` that it has. */
export async function onnxBackbone(
  { files, config }: { files: ModelFiles; config: Json },
  name: string,
  outputs: readonly string[],
  options: RuntimeOptions,
): Promise<Backbone & { output: string }> {
  const session = await openSession(files, name, options);
  const usual = usualInputs(config);
  const inputs = session.inputMetadata as InferenceSession.TensorValueMetadata[];
  const unknown = inputs.find(({ name }) => !Object.hasOwn(usual, name) && !name.startsWith('past_key_values.'));
  const output = outputs.find((wanted) => session.outputNames.includes(wanted));
  if (unknown || !output) {
    const fault = unknown ? `needs the input ${unknown.name}` : `has no output ${outputs.join(' or ')}`;
    await session.release();
    throw new InputError(`${files.source}: ${name} ${fault}. Choose a model that was exported for this task.`);
  }
  return {
    output,
    batchTokens: batchTokens(options),
    dispose: () => session.release(),
    async run(batch) {
      const width = Math.max(...batch.map(({ ids }) => ids.length));
      const tensorFor = ({ name, type, shape }: InferenceSession.TensorValueMetadata): Tensor => {
        // A decoder takes the keys and values of earlier tokens, of which there are none.
        if (!usual[name])
          return new Tensor(type as 'float32', [], [batch.length, Number(shape[1]), 0, Number(shape[3])]);
        const cells = batch.flatMap((sequence) => Array.from({ length: width }, (_, i) => usual[name](sequence, i)));
        return new Tensor(type as 'int64', cells, [batch.length, width]);
      };
      const feeds = Object.fromEntries(inputs.map((input) => [input.name, tensorFor(input)]));
      const { data, dims } = (await session.run(feeds, [output]))[output];
      const [dimensions, stride] = [dims[dims.length - 1], data.length / batch.length];
      return batch.map(({ ids }, row) => {
        const count = dims.length === 3 ? ids.length : 1;
        const values = (data as Float32Array).subarray(row * stride, row * stride + count * dimensions);
        return { final: { count, dimensions, values } };
      });
    },
  };
}
