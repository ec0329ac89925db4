import { InputError } from '@beliefspace/core';
import { bytesOf, ELEMENT_TYPES, Graph, type Value } from '../graph/graph.js';
import { firstPosition } from '../model/config.js';
import type { Model } from '../model/load.js';
import { type Weight, weightNamed, weightShapes } from '../model/weights.js';
import { MASKED, transformer, unitRows } from './transformer.js';

/** Protocol Buffers, the encoding of an ONNX file, end at 2 GiB. This leaves room for the graph. */
const MOST_BYTES = 2 ** 31 - 2 ** 24;

const weightsOf = ({ config, weights }: Model): [string, Weight][] =>
  Array.from(weightShapes(config).keys(), (name) => [name, weightNamed(weights, name)]);

export const fitsOneFile = (model: Model): boolean =>
  weightsOf(model).reduce((bytes, [, { data }]) => bytes + data.byteLength, 0) <= MOST_BYTES;

function serializePadded(g: Graph, { config, pooling, normalize }: Model): Uint8Array {
  const { hidden_size: hidden, num_attention_heads: heads } = config;
  const [ids, attended] = ['input_ids', 'attention_mask'].map((name) => g.input(name, 'int64', ['batch', 'sequence']));
  const shaped = (x: Value, ...shape: number[]): Value => g.op('Reshape', [x, g.integers(...shape)]);
  const byText = (x: Value, ...rest: number[]): Value =>
    g.op('Reshape', [x, g.op('Concat', [g.op('Shape', [ids]), g.integers(...rest)], { axis: 0 })]);
  const swap = (x: Value): Value => g.op('Transpose', [x], { perm: [0, 2, 1, 3] });
  const present = g.op('Cast', [attended], { to: ELEMENT_TYPES.float32 });
  const before = g.op('CumSum', [attended, g.op('Squeeze', [g.integers(1)])], { exclusive: 1 });

  const layers = transformer(g, config, {
    ids: shaped(ids, -1),
    positions: shaped(g.op('Add', [before, g.integers(firstPosition(config))]), -1),
    mask: shaped(g.op('Mul', [g.op('Sub', [g.scalar(1), present]), g.scalar(MASKED)]), 0, 1, 1, -1),
    toHeads: (x) => swap(byText(x, heads, hidden / heads)),
    fromHeads: (x) => shaped(swap(x), -1, hidden),
  });
  const states = byText(layers[config.num_hidden_layers], hidden);
  const shares = shaped(g.op('LpNormalization', [present], { axis: 1, p: 1 }), 0, 1, -1);
  const pooled =
    pooling === 'mean' ? g.op('MatMul', [shares, states]) : g.op('Gather', [states, g.integers(0)], { axis: 1 });
  const vectors = shaped(pooled, -1, hidden);
  g.output('last_hidden_state', states, ['batch', 'sequence', hidden]);
  g.output('sentence_embedding', normalize ? unitRows(g, vectors) : vectors, ['batch', hidden]);
  return g.serialize();
}

/**
 * The model as one ONNX file with the usual interface: `input_ids` and `attention_mask` of texts padded on the right
 * in, `last_hidden_state` and `sentence_embedding` out.
 */
export function exportOnnx(model: Model): Uint8Array {
  if (!fitsOneFile(model))
    throw new InputError('One ONNX file holds at most 2 GB. `saveModel` writes this model as two.');
  const g = new Graph();
  for (const [name, { data, shape }] of weightsOf(model)) g.constant(name, data, shape);
  return serializePadded(g, model);
}

/** The same as a graph and the parts of its weights' file, which must lie beside it under the name `location`. */
export function exportWithExternalData(model: Model, location: string): { graph: Uint8Array; data: Uint8Array[] } {
  const g = new Graph();
  let offset = 0;
  const data = weightsOf(model).map(([name, { data, shape }]) => {
    g.external(name, { type: 'float32', shape, location, offset, length: data.byteLength });
    offset += data.byteLength;
    return bytesOf(data);
  });
  return { graph: serializePadded(g, model), data };
}
