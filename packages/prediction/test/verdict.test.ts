import { createRandom, sigmoid } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { testMean } from '../src/evaluation/clustered.js';
import { judgeText } from '../src/evaluation/verdict.js';

test("with equal clusters, the test of a mean is SciPy's t test on the clusters' means", () => {
  const values = Float64Array.of(1, 3, 0, 1, 4, 4, -1, 2);
  expect(testMean(values, [[0, 0, 1, 1, 2, 2, 3, 3]]).p).toBeCloseTo(0.1252981, 6);
  expect(testMean(values, [values.map(() => 0)])).toBeNull();
});

/** Thirty statements with 100 votes each. The predictions know this share of each statement's appeal, plus noise. */
function verdictOf(seed, known, noise) {
  const random = createRandom(seed);
  const [appeals, errors] = [0, 1].map(() => Array.from({ length: 30 }, random.normal));
  const statement = Int32Array.from({ length: 3000 }, (_, row) => row % 30);
  const stance = Int8Array.from(statement, (s) => (random.uniform() < sigmoid(appeals[s]) ? 1 : -1));
  const pAgree = Float64Array.from(statement, (s) => sigmoid(known * appeals[s] + noise * errors[s]));
  return judgeText({ statement, stance, pAgree }, { coin: pAgree.map(() => 0.5) }).verdict;
}

test('texts that tell nothing are seldom useful, though many votes agree with them by chance', () => {
  const verdicts = Array.from({ length: 200 }, (_, seed) => verdictOf(seed, 0, 0.1));
  expect(verdicts.filter((verdict) => verdict === 'useful').length).toBeLessThanOrEqual(10);
  expect(verdictOf(1, 1, 0)).toBe('useful');
  expect(verdictOf(1, -1, 0)).toBe('useless');
});
