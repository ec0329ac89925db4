import { createVectors, vectorAt } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { createRandom } from '@beliefspace/stats';

export const PAPER_SIZE = { statements: 60_000, people: 40_000, votes: 192_000, dimensions: 768 };

/**
 * Simulated vectors whose variance falls with the rank of a component to the power `decay`, away from the origin.
 * A decay of 0 is pure noise, the hardest case for finding the leading components.
 */
export function simulateVectors(count: number, dimensions: number, decay: number, seed: number) {
  const random = createRandom(seed);
  const pool = Float32Array.from({ length: 2 ** 20 }, () => random.normal());
  const scale = Float32Array.from({ length: dimensions }, (_, j) => (j + 1) ** (-decay / 2));
  const vectors = createVectors(count, dimensions);
  for (let i = 0; i < count; i++) {
    const vector = vectorAt(vectors, i);
    let total = 0;
    for (let j = 0; j < dimensions; j++) total += vector[j] = scale[j] * pool[random.integer(pool.length)];
    // A reflection turns the components away from the coordinate axes.
    for (let j = 0; j < dimensions; j++) vector[j] += pool[j] - (2 * total) / dimensions;
  }
  return vectors;
}

export function simulateSpace({ dimensions, ...size } = PAPER_SIZE) {
  const { votes, groups } = simulateVoters({ ...size, longTailed: true });
  const [beliefs, untunedBeliefs] = [1, 2].map((seed) => simulateVectors(2 * size.statements, dimensions, 1, seed));
  return { settings: { model: 'simulated vectors' }, dataHash: 'none', votes, groups, beliefs, untunedBeliefs };
}
