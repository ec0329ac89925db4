import { ELEMENT_TYPES, Graph, type Value } from '../graph/graph.js';
import { firstPosition } from '../model/config.js';
import type { Model } from '../model/load.js';
import { weightNamed, weightShapes } from '../model/weights.js';
import { MASKED, transformer, unitRows } from './transformer.js';

/**
 * The model as one ONNX file with the usual interface: `input_ids` and `attention_mask` of texts padded on the right
 * in, `last_hidden_state` and `sentence_embedding` out.
 */
export function exportOnnx({ config, weights, pooling, normalize }: Model): Uint8Array {
  const g = new Graph();
  const { hidden_size: hidden, num_attention_heads: heads } = config;
  for (const [name, shape] of weightShapes(config)) g.constant(name, weightNamed(weights, name).data, shape);
  const [ids, attended] = ['input_ids', 'attention_mask'].map((name) => g.input(name, 'int64', ['batch', 'sequence']));
  const shaped = (x: Value, ...shape: number[]): Value => g.op('Reshape', [x, g.integers(...shape)]);
  const byText = (x: Value, ...rest: number[]): Value =>
    g.op('Reshape', [x, g.op('Concat', [g.op('Shape', [ids]), g.integers(...rest)], { axis: 0 })]);
  const swap = (x: Value): Value => g.op('Transpose', [x], { perm: [0, 2, 1, 3] });
  const present = g.op('Cast', [attended], { to: ELEMENT_TYPES.float32 });
  const before = g.op('CumSum', [attended, g.op('Squeeze', [g.integers(1)])], { exclusive: 1 });

  const tokens = transformer(g, config, {
    ids: shaped(ids, -1),
    positions: shaped(g.op('Add', [before, g.integers(firstPosition(config))]), -1),
    mask: shaped(g.op('Mul', [g.op('Sub', [g.scalar(1), present]), g.scalar(MASKED)]), 0, 1, 1, -1),
    toHeads: (x) => swap(byText(x, heads, hidden / heads)),
    fromHeads: (x) => shaped(swap(x), -1, hidden),
  });
  const states = byText(tokens, hidden);
  const shares = shaped(g.op('LpNormalization', [present], { axis: 1, p: 1 }), 0, 1, -1);
  const pooled =
    pooling === 'mean' ? g.op('MatMul', [shares, states]) : g.op('Gather', [states, g.integers(0)], { axis: 1 });
  const vectors = shaped(pooled, -1, hidden);
  g.output('last_hidden_state', states, ['batch', 'sequence', hidden]);
  g.output('sentence_embedding', normalize ? unitRows(g, vectors) : vectors, ['batch', hidden]);
  return g.serialize();
}
