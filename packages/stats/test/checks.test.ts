import { expect, test } from '@jest/globals';

const stats = await import('../src/index.js');

const PAIRED =
  'accuracy macroF1 auc logLoss calibrationBins calibrationError clusteredShare pearson spearman correlationTest dot euclideanDistance cosineDistance';

test.each(PAIRED.split(' '))('%s refuses lists of unequal length', (name) => {
  expect(() => stats[name]([1, 0], [1, 0, 1])).toThrow(stats.InputError);
  expect(() => stats[name]([1, 0, 1], [1, 0])).toThrow(stats.InputError);
});

test.each([
  [
    'cronbachAlpha',
    [
      [1, 2],
      [1, 2, 3],
    ],
  ],
  ['linearRegression', [1, 2, 3, 4], [[1, 2, 3]]],
  ['columnMoments', new Float64Array(5), 2],
  ['columnMoments', new Float64Array(4), 2, [1]],
  ['choleskySolve', Float64Array.of(1, 0, 0, 1), 2, new Float64Array(1)],
  ['quantileSorted', [3, 1, 2], 0.5],
  ['quantileSorted', [1, 2, 3], 50],
  ['dip', [3, 1, 2]],
  ['logLoss', [1], [3]],
  ['wilsonInterval', 30, 100],
  ['createRandom', 0.5],
  ['metaAnalysis', [], 'fixed'],
])('%s refuses %j', (name, ...values) => {
  expect(() => stats[name](...values)).toThrow(stats.InputError);
});
