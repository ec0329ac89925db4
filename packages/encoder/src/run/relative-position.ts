import type { Graph, Value } from '../graph/graph.js';
import type { Config } from '../model/config.js';

/** Where each of MPNet's 16 buckets of distance begins: exact up to 8, then at 8 x 16^(i / 8), rounded up. */
const BUCKET_STARTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46, 64, 91];

/** MPNet's bucket for each pair of places, as [width, width]. The width is the last size of `mask`. */
export function relativeBuckets(g: Graph, config: Config, mask: Value): Value {
  const reach = config.max_position_embeddings;
  const buckets = Array.from({ length: 2 * reach }, (_, index) => {
    const ahead = index - reach;
    return BUCKET_STARTS.findLastIndex((start) => start <= Math.abs(ahead)) + (ahead > 0 ? BUCKET_STARTS.length : 0);
  });
  const table = g.constant('relative_buckets', BigInt64Array.from(buckets, BigInt), [buckets.length]);
  const [zero, width, one] = [g.integers(0), g.op('Shape', [mask], { start: -1 }), g.integers(1)].map((value) =>
    g.op('Squeeze', [value]),
  );
  const places = g.op('Range', [zero, width, one]);
  const ahead = g.op('Sub', [places, g.op('Unsqueeze', [places, g.integers(1)])]);
  return g.op('Gather', [table, g.op('Add', [ahead, g.integers(reach)])]);
}
