import { ELEMENT_TYPES, type Graph, type Value } from '../graph/graph.js';
import { addToEach, gelu, layerNorm, linear, softmax } from '../graph/layers.js';
import { add, gatherRows, matmul, multiply, transpose } from '../graph/operations.js';
import type { Config } from '../model/config.js';
import {
  DISTANCE_NORM,
  DISTANCES,
  EMBEDDING_NORM,
  layerNames,
  POSITIONS,
  RELATIVE_BIAS,
  TOKEN_TYPES,
  WORDS,
} from '../model/weights.js';
import { disentangledScores, relativeBuckets } from './relative-position.js';

/** How a batch's tokens, one matrix row each, are arranged in rows of equal width for attention. */
export interface Layout {
  /** [tokens] */
  ids: Value;
  /** [tokens]: which text of a pair a token belongs to. Default: the first. */
  types?: Value;
  /** [tokens] */
  positions: Value;
  /** Broadcasts to [rows, heads, width, width]: zero where a token may attend, hugely negative elsewhere. */
  mask: Value;
  /** [tokens, 1]: zero for the padding token, whose embeddings never learn. Needed only for gradients. */
  learns?: Value;
  /** The token vectors that enter `layer`, counted from 0. The layers below it are then left out. */
  start?: { layer: number; tokens: Value };
  /** The dense layers' product. Default: in float32, with its derivative. */
  linear?: typeof linear;
  /** From [tokens, hidden] to [rows, heads, width, hidden / heads]. */
  toHeads(x: Value): Value;
  /** The inverse of `toHeads`. */
  fromHeads(x: Value): Value;
}

/** Applied where the model drops out during training: on token vectors, or on attention weights. */
export type Dropout = (x: Value, site: 'hidden' | 'attention') => Value;

/**
 * BERT, RoBERTa, MPNet and DeBERTa, as the token vectors before the first layer and after each. Training, inference
 * and export all run this one definition, but DeBERTa's attention has no derivative. The weights are the graph's values
 * of the same names.
 */
export function transformer(g: Graph, config: Config, layout: Layout, dropout: Dropout = (x) => x): Value[] {
  const dense = (x: Value, name: string): Value => (layout.linear ?? linear)(g, x, `${name}.weight`, `${name}.bias`);
  const norm = (x: Value, name: string): Value =>
    layerNorm(g, x, `${name}.weight`, `${name}.bias`, config.layer_norm_eps);
  const deberta = config.model_type === 'deberta-v2' && {
    distances: norm(DISTANCES, DISTANCE_NORM),
    scores: disentangledScores(g, config, layout.mask),
  };
  // DeBERTa's scores are sums of three products.
  const scale = g.scalar((((deberta ? 3 : 1) * config.hidden_size) / config.num_attention_heads) ** -0.5);

  // The cast lets a word table stay in the half precision of its file.
  const exceptPadding = (x: Value): Value =>
    g.differentiable(g.op('Cast', [x], { to: ELEMENT_TYPES.float32 }), [
      x,
      (d) => g.op('Mul', [d, layout.learns ?? g.scalar(1)]),
    ]);

  const embed = (): Value => {
    let x = exceptPadding(gatherRows(g, WORDS, layout.ids));
    if (!deberta) {
      const positions = gatherRows(g, POSITIONS, layout.positions);
      x = add(g, x, config.model_type === 'bert' ? positions : exceptPadding(positions));
    }
    if (!deberta && config.model_type !== 'mpnet') {
      x = add(g, x, gatherRows(g, TOKEN_TYPES, layout.types ?? g.op('Sub', [layout.ids, layout.ids])));
    }
    return dropout(norm(x, EMBEDDING_NORM), 'hidden');
  };
  const relativeBias =
    config.model_type === 'mpnet' &&
    transpose(g, gatherRows(g, RELATIVE_BIAS, relativeBuckets(g, config, layout.mask)), [2, 0, 1]);

  let x = layout.start?.tokens ?? embed();
  const states = [x];
  for (let layer = layout.start?.layer ?? 0; layer < config.num_hidden_layers; layer++) {
    const names = layerNames(config, layer);
    const [query, key, value] = [names.query, names.key, names.value].map((name) => layout.toHeads(dense(x, name)));
    let scores = matmul(g, query, key, { rank: 4, transposeB: true });
    if (deberta) {
      const [ofQueries, ofKeys] = [names.query, names.key].map((name) => dense(deberta.distances, name));
      scores = add(g, scores, deberta.scores({ tokens: query, buckets: ofQueries }, { tokens: key, buckets: ofKeys }));
    }
    scores = add(g, multiply(g, scores, scale), layout.mask);
    if (relativeBias) scores = addToEach(g, scores, relativeBias);
    const context = layout.fromHeads(matmul(g, dropout(softmax(g, scores), 'attention'), value, { rank: 4 }));
    x = norm(add(g, x, dropout(dense(context, names.mix), 'hidden')), names.attentionNorm);
    const expanded = gelu(g, dense(x, names.expand));
    x = norm(add(g, x, dropout(dense(expanded, names.contract), 'hidden')), names.outputNorm);
    states.push(x);
  }
  return states;
}

/** Scales each row to length one. */
export function unitRows(g: Graph, x: Value): Value {
  return g.op('LpNormalization', [x], { axis: 1, p: 2 });
}

/** Large enough to rule attention out, yet finite, so that no row of scores turns into NaN. */
export const MASKED = -1e9;
