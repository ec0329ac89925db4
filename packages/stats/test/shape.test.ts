import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { clusteredShare, dip, dipPValue, wilsonInterval } from '../src/index.js';

const cases = JSON.parse(readFileSync(new URL('fixtures/dip.json', import.meta.url), 'utf8'));

test('the dip and its p-value match the diptest package', () => {
  for (const { values, dip: expected, p } of cases) {
    expect(dip(values)).toBeCloseTo(expected, 10);
    // The package's table smooths over the few values that a tiny sample's dip can take.
    if (values.length > 8) expect(Math.abs(dipPValue(expected, values.length, 1) - p)).toBeLessThan(0.06);
  }
});

test('the dip stays in its range and ignores shifts and mirroring', () => {
  const samples = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 2, maxLength: 60 });
  fc.assert(
    fc.property(samples, (values) => {
      const sorted = Float64Array.from(values).sort();
      expect(dip(sorted)).toBeGreaterThanOrEqual(1 / (2 * values.length));
      expect(dip(sorted)).toBeLessThanOrEqual(0.25);
      expect(dip(sorted.map((value) => 7 - 2 * value).reverse())).toBeCloseTo(dip(sorted), 10);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('Wilson intervals match SciPy', () => {
  expect(wilsonInterval(0.35, 20)).toEqual([expect.closeTo(0.1811918, 6), expect.closeTo(0.5671457, 6)]);
  expect(wilsonInterval(0, 10)).toEqual([expect.closeTo(0, 12), expect.closeTo(0.2775328, 6)]);
});

test('repeating each case within its cluster adds no certainty', () => {
  const [outcomes, people] = [
    [1, 1, 1, 0, 0],
    [0, 1, 2, 3, 4],
  ];
  const repeat = (values) => values.flatMap((value) => Array(10).fill(value));
  expect(clusteredShare(repeat(outcomes), repeat(people)).variance).toBeCloseTo((0.6 * 0.4) / 4, 12);
});
