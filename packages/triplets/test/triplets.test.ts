import { createVotes, oppositeOf, statementOf, voteColumns, votedBeliefs } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { batchTriplets, indexCoVotes, sampleTriplets, templateDistance, tripletAccuracy } from '../src/index.js';

/** Votes from a person-by-statement matrix in which 0 is no vote. */
function votesOf(matrix) {
  const cells = matrix.flatMap((row, p) => row.map((v, s) => [p, s, v])).filter((cell) => cell[2]);
  const [person, statement, stance] = [0, 1, 2].map((i) => Int32Array.from(cells, (cell) => cell[i]));
  const statements = matrix[0].map((_, s) => ({ id: `${s}`, text: `s${s}` }));
  return createVotes([...matrix.keys()].map(String), statements, { person, statement, stance: Int8Array.from(stance) });
}

/** The full table of co-votes, by brute force. */
function countCoVotes(votes) {
  const { person } = voteColumns(votes);
  const beliefs = votedBeliefs(votes);
  const counts = Array.from({ length: 2 * votes.statements.length }, () => Array(2 * votes.statements.length).fill(0));
  for (const [i, a] of beliefs.entries()) {
    for (const [j, b] of beliefs.entries()) if (i !== j && person[i] === person[j]) counts[a][b]++;
  }
  return counts;
}

const rowsOf = ({ anchor, positive, negative }) => Array.from(anchor, (a, i) => [a, positive[i], negative[i]]);
const anyVotes = fc
  .array(fc.array(fc.constantFrom(-1, 0, 0, 1), { minLength: 9, maxLength: 9 }), { minLength: 1, maxLength: 12 })
  .map(votesOf);

test('draws follow the co-vote counts exactly', () => {
  const property = fc.property(anyVotes, (votes) => {
    const coVotes = indexCoVotes(votes);
    for (const [belief, expected] of countCoVotes(votes).entries()) {
      const drawn = expected.map(() => 0);
      for (let i = 0; i < coVotes.total(belief); i++) drawn[coVotes.draw(belief, { integer: () => i })]++;
      expect(drawn).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("triplets follow the paper's rules, and a positive is never a negative", () => {
  const property = fc.property(anyVotes, fc.nat(), (votes, seed) => {
    const counts = countCoVotes(votes);
    const rows = rowsOf(sampleTriplets(votes, seed));
    for (const [anchor, row] of counts.entries()) {
      const own = rows.filter(([a]) => a === anchor);
      const [positives, negatives] = [1, 2].map((i) => [...new Set(own.map((triplet) => triplet[i]))]);
      expect(own.length > 0).toBe(row.some(Boolean));
      expect(own).toHaveLength(positives.length * negatives.length);
      expect(Math.max(positives.length, negatives.length)).toBeLessThanOrEqual(5);
      if (own.length > 0) expect(negatives[0]).toBe(oppositeOf(anchor));
      expect(positives.every((p) => row[p] > 0 && statementOf(p) !== statementOf(anchor))).toBe(true);
      expect(negatives.slice(1).every((n) => counts[oppositeOf(anchor)][n] > 0 && !positives.includes(n))).toBe(true);
    }
    expect(rowsOf(sampleTriplets(votes, seed))).toEqual(rows);
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test('batches hold every triplet once, and each of their beliefs once', () => {
  const property = fc.property(anyVotes, fc.integer({ min: 1, max: 20 }), (votes, size) => {
    const triplets = sampleTriplets(votes);
    const batches = batchTriplets(triplets, size, createRandom(1));
    const dealt = batches.flatMap((batch) => rowsOf(batch).map((row) => row.map((place) => batch.beliefs[place])));
    expect(dealt.sort()).toEqual(rowsOf(triplets).sort());
    for (const { beliefs } of batches) expect(new Set(beliefs).size).toBe(beliefs.length);
  });
  fc.assert(property, { seed: 3, numRuns: 50 });
});

test('one person with 50,000 votes, 2.5 billion co-votes, is sampled', () => {
  expect(sampleTriplets(votesOf([Array(50_000).fill(1)])).anchor).toHaveLength(250_000);
});

test('the template baseline is right, wrong or tied by the stances alone', () => {
  const triplets = { anchor: [0, 0, 0, 0], positive: [2, 2, 2, 3], negative: [1, 5, 4, 4] };
  expect(tripletAccuracy(triplets, templateDistance)).toBe((1 + 1 + 0.5 + 0) / 4);
});
