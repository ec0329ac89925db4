import { choleskySolve, clamp, columnMoments, type Random, sum } from '@beliefspace/stats';
import { factorise } from '../model/failure.js';
import { chanceOf, sweep } from './gibbs.js';
import { type BinaryTable, sharesOf } from './nodewise.js';

const CHAINS = 600;
const SWEEPS = 6;
const ROUNDS = 10;

/** Rows taken at even steps through the weights. */
function startChains({ size, weights }: BinaryTable, drawn: Float64Array): Float64Array {
  const chains = new Float64Array(CHAINS * size);
  const stride = sum(weights) / CHAINS;
  for (let chain = 0, row = 0, reached = weights[0]; chain < CHAINS; chain++) {
    while (reached < (chain + 0.5) * stride) reached += weights[++row];
    chains.set(drawn.subarray(row * size, (row + 1) * size), chain * size);
  }
  return chains;
}

/**
 * The thresholds at which the model with these weights has the observed share of ones on each item: their maximum
 * likelihood given the weights. Newton's steps on chains that start from people's answers find them. `drawn` is the table
 * with its gaps drawn.
 */
export function matchThresholds(
  couplings: Float64Array,
  table: BinaryTable,
  drawn: Float64Array,
  random: Random,
): Float64Array {
  const { size } = table;
  const shares = sharesOf(table);
  const chains = startChains(table, drawn);
  const slopes = couplings.slice();
  // Each threshold starts where the first sweep keeps its share, lest all chains fall into one camp.
  for (let item = 0; item < size; item++) {
    for (let round = 0, step = 1; Math.abs(step) > 0.01 && round < 100; round++) {
      let [total, spread] = [0, 0];
      for (let start = 0; start < chains.length; start += size) {
        const chance = chanceOf(slopes, size, chains, start, item);
        total += chance;
        spread += chance * (1 - chance);
      }
      step = clamp((CHAINS * shares[item] - total) / spread, -2 / (1 + round / 20), 2 / (1 + round / 20));
      slopes[item * size + item] += step;
    }
  }
  const chances = new Float64Array(chains.length);
  const cells = new Int32Array(chains.length).map((_, at) => at);
  const thresholds = new Float64Array(size);
  for (let round = 0; round < ROUNDS; round++) {
    const gaps = shares.slice();
    for (let pass = 0; pass < SWEEPS; pass++) {
      sweep(slopes, size, chains, cells, chances, random);
      for (let at = 0; at < chances.length; )
        for (let i = 0; i < size; i++) gaps[i] -= chances[at++] / (CHAINS * SWEEPS);
    }
    // The slope of the shares in the thresholds is the model's covariance.
    const { covariance } = columnMoments(chains, size);
    for (const [item, share] of shares.entries()) covariance[item * size + item] += 0.1 * share * (1 - share);
    for (const [item, step] of choleskySolve(factorise(covariance, size), size, gaps).entries()) {
      slopes[item * size + item] += clamp(step, -1, 1);
      if (round >= ROUNDS / 2) thresholds[item] += slopes[item * size + item] / (ROUNDS / 2);
    }
  }
  return thresholds;
}
