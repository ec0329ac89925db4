import type { Graph, Value } from '../graph/graph.js';
import type { Config, DebertaConfig } from '../model/config.js';

/** Where each of MPNet's 16 buckets of distance begins: exact up to 8, then at 8 x 16^(i / 8), rounded up. */
const BUCKET_STARTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46, 64, 91];

/** The width of a row, which is the last size of `mask`, as a scalar. */
const widthOf = (g: Graph, mask: Value): Value => g.op('Squeeze', [g.op('Shape', [mask], { start: -1 })]);

const integer = (g: Graph, value: number): Value => g.op('Squeeze', [g.integers(value)]);

/** The places in a row as [width], and as [width, 1]. */
function placesIn(g: Graph, mask: Value): [Value, Value] {
  const places = g.op('Range', [integer(g, 0), widthOf(g, mask), integer(g, 1)]);
  return [places, g.op('Unsqueeze', [places, g.integers(1)])];
}

/** `bucketOf` each of the distances, which may be negative, looked up in a table of all that can occur. */
function lookUp(g: Graph, config: Config, distances: Value, bucketOf: (distance: number) => number): Value {
  const reach = config.max_position_embeddings;
  const buckets = BigInt64Array.from({ length: 2 * reach }, (_, index) => BigInt(bucketOf(index - reach)));
  const table = g.constant('relative_buckets', buckets, [buckets.length]);
  return g.op('Gather', [table, g.op('Add', [distances, g.integers(reach)])]);
}

/** MPNet's bucket for each pair of places, as [width, width]. */
export function relativeBuckets(g: Graph, config: Config, mask: Value): Value {
  const bucketOf = (ahead: number): number =>
    BUCKET_STARTS.findLastIndex((start) => start <= Math.abs(ahead)) + (ahead > 0 ? BUCKET_STARTS.length : 0);
  return lookUp(g, config, g.op('Sub', placesIn(g, mask)), bucketOf);
}

/** A layer's queries or keys: of the tokens as [rows, heads, width, size], and of the buckets as [buckets, hidden]. */
interface Projected {
  tokens: Value;
  buckets: Value;
}

/**
 * DeBERTa's further attention scores (He et al. 2021): token i's query times the key of the distance i - j, plus token
 * j's key times the query of that distance.
 */
export function disentangledScores(
  g: Graph,
  config: DebertaConfig,
  mask: Value,
): (query: Projected, key: Projected) => Value {
  const { position_buckets: span, num_attention_heads: heads } = config;
  const exact = Math.floor(span / 2);
  const bucketOf = (distance: number): number => {
    const far = Math.log(Math.abs(distance) / exact) / Math.log((config.max_position_embeddings - 1) / exact);
    const bucket =
      Math.abs(distance) <= exact ? distance : Math.sign(distance) * (exact + Math.ceil(far * (exact - 1)));
    return Math.min(Math.max(span + bucket, 0), 2 * span - 1);
  };
  // Each token is multiplied only with the 2 width - 1 distances that occur, and not with every bucket.
  const width = widthOf(g, mask);
  const least = g.op('Sub', [integer(g, 1), width]);
  const occurring = lookUp(g, config, g.op('Range', [least, width, integer(g, 1)]), bucketOf);
  const [j, i] = placesIn(g, mask);
  const column = g.op('Sub', [g.op('Sub', [i, j]), least]);
  const [ofI, ofJ] = [i, j].map((token) => g.op('Add', [g.op('Mul', [token, g.op('Sub', [width, least])]), column]));
  const product = (tokens: Value, buckets: Value, picks: Value): Value => {
    const byHead = g.op('Reshape', [g.op('Gather', [buckets, occurring]), g.integers(0, heads, -1)]);
    const all = g.op('MatMul', [tokens, g.op('Transpose', [byHead], { perm: [1, 2, 0] })]);
    return g.op('Gather', [g.op('Reshape', [all, g.integers(0, 0, -1)]), picks], { axis: 2 });
  };
  return (query, key) =>
    g.op('Add', [product(query.tokens, key.buckets, ofI), product(key.tokens, query.buckets, ofJ)]);
}
