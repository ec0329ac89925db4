import type { Graph, Value } from '../graph/graph.js';
import { addToEach, gelu, layerNorm, linear, softmax } from '../graph/layers.js';
import { add, gatherRows, matmul, multiply, transpose } from '../graph/operations.js';
import type { Config } from '../model/config.js';
import { EMBEDDING_NORM, layerNames, POSITIONS, RELATIVE_BIAS, TOKEN_TYPES, WORDS } from '../model/weights.js';
import { relativeBuckets } from './relative-position.js';

/** How a batch's tokens, one matrix row each, are arranged in rows of equal width for attention. */
export interface Layout {
  /** [tokens] */
  ids: Value;
  /** [tokens] */
  positions: Value;
  /** Broadcasts to [rows, heads, width, width]: zero where a token may attend, hugely negative elsewhere. */
  mask: Value;
  /** [tokens, 1]: zero for the padding token, whose embeddings never learn. Needed only for gradients. */
  learns?: Value;
  /** From [tokens, hidden] to [rows, heads, width, hidden / heads]. */
  toHeads(x: Value): Value;
  /** The inverse of `toHeads`. */
  fromHeads(x: Value): Value;
}

/** Applied where the model drops out during training: on token vectors, or on attention weights. */
export type Dropout = (x: Value, site: 'hidden' | 'attention') => Value;

/**
 * BERT, RoBERTa and MPNet, up to the last layer's token vectors. Training, inference and export all run this one
 * definition. The weights are the graph's values of the same names.
 */
export function transformer(g: Graph, config: Config, layout: Layout, dropout: Dropout = (x) => x): Value {
  const dense = (x: Value, name: string): Value => linear(g, x, `${name}.weight`, `${name}.bias`);
  const norm = (x: Value, name: string): Value =>
    layerNorm(g, x, `${name}.weight`, `${name}.bias`, config.layer_norm_eps);
  const scale = g.scalar((config.hidden_size / config.num_attention_heads) ** -0.5);

  const exceptPadding = (x: Value): Value =>
    g.differentiable(g.op('Identity', [x]), [x, (d) => g.op('Mul', [d, layout.learns ?? g.scalar(1)])]);

  const words = exceptPadding(gatherRows(g, WORDS, layout.ids));
  const positions = gatherRows(g, POSITIONS, layout.positions);
  let x = add(g, words, config.model_type === 'bert' ? positions : exceptPadding(positions));
  let relativeBias: Value | undefined;
  if (config.model_type === 'mpnet') {
    relativeBias = transpose(g, gatherRows(g, RELATIVE_BIAS, relativeBuckets(g, config, layout.mask)), [2, 0, 1]);
  } else {
    x = add(g, x, gatherRows(g, TOKEN_TYPES, g.op('Sub', [layout.ids, layout.ids])));
  }
  x = dropout(norm(x, EMBEDDING_NORM), 'hidden');

  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const names = layerNames(config, layer);
    const [query, key, value] = [names.query, names.key, names.value].map((name) => layout.toHeads(dense(x, name)));
    let scores = add(g, multiply(g, matmul(g, query, key, { rank: 4, transposeB: true }), scale), layout.mask);
    if (relativeBias) scores = addToEach(g, scores, relativeBias);
    const context = layout.fromHeads(matmul(g, dropout(softmax(g, scores), 'attention'), value, { rank: 4 }));
    x = norm(add(g, x, dropout(dense(context, names.mix), 'hidden')), names.attentionNorm);
    const expanded = gelu(g, dense(x, names.expand));
    x = norm(add(g, x, dropout(dense(expanded, names.contract), 'hidden')), names.outputNorm);
  }
  return x;
}

/** Scales each row to length one. */
export function unitRows(g: Graph, x: Value): Value {
  return g.op('LpNormalization', [x], { axis: 1, p: 2 });
}

/** Large enough to rule attention out, yet finite, so that no row of scores turns into NaN. */
export const MASKED = -1e9;
