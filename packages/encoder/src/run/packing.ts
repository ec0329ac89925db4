import { Tensor } from 'onnxruntime-common';
import type { Graph, Value } from '../graph/graph.js';
import { matmul } from '../graph/operations.js';
import { type Config, firstPosition } from '../model/config.js';
import type { Model } from '../model/load.js';
import { type Dropout, type Layout, MASKED, transformer } from './transformer.js';

// The dense layers, where nearly all the work is, see the texts' tokens end to end and no padding. For attention
// alone, texts are fitted side by side into rows as wide as the longest one, and masked from each other.

/**
 * Adds the encoder on the inputs that `pack` fills, and returns the token vectors of `transformer`. Given a
 * `firstLayer`, it begins there, on the further input `lower`.
 */
export function packedTokens(
  g: Graph,
  config: Config,
  dropout?: Dropout,
  { firstLayer, ...more }: Pick<Layout, 'types' | 'linear'> & { firstLayer?: number } = {},
): Value[] {
  const { hidden_size: hidden, num_attention_heads: heads } = config;
  const [ids, positions, spread, collect] = ['ids', 'positions', 'spread', 'collect'].map((name) =>
    g.input(name, 'int32'),
  );
  const mask = g.input('mask', 'float32', ['rows', 1, 'width', 'width']);
  const filled = g.input('filled', 'float32', ['rows', 1, 'width', 1]);
  const pieces = (x: Value): Value => g.op('Reshape', [x, g.integers(-1, hidden / heads)]);
  const spreadOut = (x: Value): Value => g.op('Gather', [pieces(x), spread]);
  const gatherUp = (x: Value): Value => g.op('Reshape', [g.op('Gather', [pieces(x), collect]), g.integers(-1, hidden)]);
  const layout = {
    ids,
    ...more,
    ...(firstLayer !== undefined && {
      start: { layer: firstLayer, tokens: g.input('lower', 'float32', ['tokens', hidden]) },
    }),
    positions,
    mask,
    learns: g.input('learns', 'float32', ['tokens', 1]),
    // Each of these is the other's transpose, once empty places, which repeat a token, pass no gradient.
    toHeads: (x: Value): Value => g.differentiable(spreadOut(x), [x, gatherUp]),
    fromHeads: (x: Value): Value => g.differentiable(gatherUp(x), [x, (d) => g.op('Mul', [spreadOut(d), filled])]),
  };
  return transformer(g, config, layout, dropout);
}

/** The same, pooled into one vector per text. */
export function packedEncoder(g: Graph, config: Config, dropout?: Dropout, firstLayer?: number): Value {
  const [tokens] = packedTokens(g, config, dropout, { firstLayer }).slice(-1);
  return matmul(g, g.input('pooling', 'float32', ['texts', 'tokens']), tokens);
}

/** First-fit decreasing: each text's first place, counted through all the rows. */
function placeTexts(lengths: number[], width: number): { places: number[]; rows: number } {
  const used: number[] = [];
  const places: number[] = [];
  for (const text of [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    let row = used.findIndex((length) => length + lengths[text] <= width);
    if (row < 0) row = used.push(0) - 1;
    places[text] = row * width + used[row];
    used[row] += lengths[text];
  }
  return { places, rows: used.length };
}

function positionsOf(ids: Int32Array, config: Config): Int32Array {
  let next = firstPosition(config);
  // Outside BERT, a padding token spelled out in the text takes no position of its own.
  return ids.map((id) => (config.model_type !== 'bert' && id === config.pad_token_id ? id : next++));
}

export interface Packed {
  feeds: Record<string, Tensor>;
  /** The shape of the token vectors, and of the attention weights. */
  shapes: { hidden: number[]; attention: number[] };
}

/** The inputs of `packedEncoder` for tokenized texts. `rowOf` finds a token in the table of word vectors. */
export function pack(
  texts: readonly Int32Array[],
  model: Pick<Model, 'config'> & Partial<Pick<Model, 'pooling'>>,
  rowOf = (id: number): number => id,
): Packed {
  const heads = model.config.num_attention_heads;
  const lengths = texts.map((text) => text.length);
  const tokens = lengths.reduce((a, b) => a + b);
  const width = Math.max(...lengths);
  const { places, rows } = placeTexts(lengths, width);
  const ids = new Int32Array(tokens);
  const positions = new Int32Array(tokens);
  const learns = new Float32Array(tokens);
  const spread = new Int32Array(rows * heads * width);
  const collect = new Int32Array(tokens * heads);
  const mask = new Float32Array(rows * width * width).fill(MASKED);
  const filled = new Float32Array(rows * width);
  const pooling = new Float32Array(model.pooling ? texts.length * tokens : 0);
  let start = 0;
  texts.forEach((text, index) => {
    const row = Math.floor(places[index] / width);
    const column = places[index] % width;
    ids.set(text.map(rowOf), start);
    positions.set(positionsOf(text, model.config), start);
    filled.fill(1, places[index], places[index] + text.length);
    const pooled = model.pooling === 'mean' ? text.length : 1;
    pooling.fill(1 / pooled, index * tokens + start, index * tokens + start + pooled);
    for (let i = 0; i < text.length; i++) {
      learns[start + i] = text[i] === model.config.pad_token_id ? 0 : 1;
      const sees = (places[index] + i) * width + column;
      mask.fill(0, sees, sees + text.length);
      for (let head = 0; head < heads; head++) {
        const place = (row * heads + head) * width + column + i;
        spread[place] = (start + i) * heads + head;
        collect[spread[place]] = place;
      }
    }
    start += text.length;
  });
  return {
    shapes: { hidden: [tokens, model.config.hidden_size], attention: [rows, heads, width, width] },
    feeds: {
      ids: new Tensor('int32', ids),
      positions: new Tensor('int32', positions),
      learns: new Tensor('float32', learns, [tokens, 1]),
      spread: new Tensor('int32', spread, [rows, heads, width]),
      collect: new Tensor('int32', collect),
      mask: new Tensor('float32', mask, [rows, 1, width, width]),
      filled: new Tensor('float32', filled, [rows, 1, width, 1]),
      ...(model.pooling && { pooling: new Tensor('float32', pooling, [texts.length, tokens]) }),
    },
  };
}
