import { InputError, type Vectors, vectorAt } from '@beliefspace/core';
import { dot, euclideanDistance, multiplyTransposed, sliceRows } from '@beliefspace/stats';

export interface Neighbour {
  /** A position among the vectors searched. For a space's beliefs, core's `statementOf` and `stanceOf` read it. */
  belief: number;
  distance: number;
}

/** The positions of the `count` smallest finite values, smallest first. Earlier positions win ties. */
function smallest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  let worst = Infinity;
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] < worst)) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] > values[i]; place--) best[place] = best[place - 1];
    best[place] = i;
    if (best.length === count) worst = values[best[count - 1]];
  }
  return count > 0 ? best : [];
}

export interface NearestOptions {
  /** How many to return. Default 10. */
  count?: number;
  /** A position to pass over, such as that of the query itself. */
  exclude?: number;
}

/** The beliefs nearest to a vector (a belief's, a person's or a new text's), by exact Euclidean distance. */
export function nearestBeliefs(beliefs: Vectors, query: ArrayLike<number>, options: NearestOptions = {}): Neighbour[] {
  if (query.length !== beliefs.dimensions)
    throw new InputError(`The query has ${query.length} dimensions, and the beliefs have ${beliefs.dimensions}.`);
  const distances = new Float64Array(beliefs.count).map((_, belief) =>
    belief === options.exclude ? Infinity : euclideanDistance(vectorAt(beliefs, belief), query),
  );
  return smallest(distances, options.count ?? 10).map((belief) => ({ belief, distance: distances[belief] }));
}

const QUERIES_AT_ONCE = 512;

/** Visits each query with its `count` nearest targets. Both should be centred, or digits cancel. */
export function forEachNeighbourhood(
  queries: Vectors,
  targets: Vectors,
  count: number,
  visit: (neighbours: Neighbour[], query: number) => void,
): void {
  const squaredLength = (vector: Float32Array): number => dot(vector, vector);
  const lengths = new Float64Array(targets.count).map((_, i) => squaredLength(vectorAt(targets, i)));
  const squares = new Float64Array(targets.count);
  for (let start = 0; start < queries.count; start += QUERIES_AT_ONCE) {
    const products = multiplyTransposed(sliceRows(queries, start, start + QUERIES_AT_ONCE), targets);
    for (let row = 0; row < products.count; row++) {
      const own = squaredLength(vectorAt(queries, start + row));
      for (let i = 0; i < squares.length; i++)
        squares[i] = own + lengths[i] - 2 * products.values[row * squares.length + i];
      const neighbour = (belief: number): Neighbour => ({ belief, distance: Math.sqrt(Math.max(squares[belief], 0)) });
      visit(smallest(squares, count).map(neighbour), start + row);
    }
  }
}
