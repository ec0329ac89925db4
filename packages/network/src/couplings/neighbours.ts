import { choleskySolve, range } from '@beliefspace/stats';
import { factorBlock } from '../missing/conditional.js';
import { allPairs } from '../model/graph.js';

// With people barely outnumbering items, a partial correlation given all other items is nearly all noise, and the noise of
// all pairs goes together. Double selection (Belloni, Chernozhukov and Hansen 2014) holds constant only the items that
// predict either of the two.

/** The squared t at which an item joins a regression. It is lenient, since a neighbour left out fakes a coupling. */
const ENTERS = 4;

/** The items that predict one item, by forward selection among all but `without`. */
function neighboursOf(covariance: Float64Array, size: number, people: number, item: number, without = item): number[] {
  const shared = covariance.slice(item * size, (item + 1) * size);
  const variances = shared.map((_, i) => covariance[i * (size + 1)]);
  const [chosen, directions]: [number[], Float64Array[]] = [[], []];
  while (chosen.length < people / 6) {
    let [best, most] = [-1, 0];
    for (let i = 0; i < size; i++) {
      if (i === item || i === without || !(variances[i] > 1e-9 * covariance[i * (size + 1)])) continue;
      const share = shared[i] ** 2 / (variances[i] * variances[item]);
      if (share > most) [best, most] = [i, share];
    }
    if (!((people - chosen.length - 2) * most > ENTERS * (1 - most))) break;
    const direction = covariance.slice(best * size, (best + 1) * size);
    for (const earlier of directions) for (let i = 0; i < size; i++) direction[i] -= earlier[best] * earlier[i];
    const length = Math.sqrt(direction[best]);
    for (let i = 0; i < size; i++) direction[i] /= length;
    for (let i = 0; i < size; i++) {
      shared[i] -= direction[item] * direction[i];
      variances[i] -= direction[i] ** 2;
    }
    chosen.push(best);
    directions.push(direction);
  }
  return chosen;
}

/** Each pair's partial correlation given its neighbours, their number, and in row i the weights of item i's residual. */
export function conditionOnNeighbours(covariance: Float64Array, size: number, people: number) {
  const items = Array.from(range(size));
  const neighbours = items.map((item) => neighboursOf(covariance, size, people, item));
  const apartFrom = (item: number, other: number): number[] =>
    neighbours[item].includes(other) ? neighboursOf(covariance, size, people, item, other) : neighbours[item];
  const block = new Float64Array(size * size);
  const pairs = allPairs(size).map(({ from, to }) => {
    const columns = [...new Set([...apartFrom(from, to), ...apartFrom(to, from)]), from, to];
    factorBlock(covariance, size, columns, block);
    const [both, own] = block.subarray(columns.length ** 2 - 2);
    return { coupling: both / Math.hypot(both, own), held: columns.length - 2 };
  });
  const residualWeights = new Float64Array(size * size);
  neighbours.forEach((near, item) => {
    factorBlock(covariance, size, near, block);
    const slopes = choleskySolve(
      block,
      near.length,
      Float64Array.from(near, (i) => covariance[item * size + i]),
    );
    residualWeights[item * (size + 1)] = 1;
    for (const [a, i] of near.entries()) residualWeights[item * size + i] = -slopes[a];
  });
  return { pairs, residualWeights };
}
