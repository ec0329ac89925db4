import {
  cholesky,
  choleskyLogDeterminant,
  choleskySolve,
  columnMoments,
  createRandom,
  mean,
  sum,
  toRows,
  variance,
} from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { simulatePanel } from '../src/index.js';
import { arrangeGaps } from '../src/missing/arrange.js';
import { expectMoments } from '../src/missing/expectation.js';
import { impute } from '../src/missing/fill.js';
import { completeAnswers } from '../src/missing/imputation.js';
import { analyse, edit, largestGap } from './helpers.js';

const random = createRandom(1);
const x = Array.from({ length: 4000 }, random.normal);
const y = x.map((value) => 0.8 * value + 0.6 * random.normal());
const answers = {
  people: 4000,
  waves: 1,
  size: 2,
  values: Float64Array.from(x.flatMap((value, i) => [value, value > 0.3 ? Number.NaN : y[i]])),
};

test("EM gives Anderson's closed form for a monotone pattern", () => {
  const [seenX, seenY] = [x, y].map((values) => values.filter((_, i) => x[i] <= 0.3));
  const moment = (a, b) => mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  const slope = moment(seenX, seenY) / moment(seenX, seenX);
  const { model } = completeAnswers(answers, seenY.length).gaps;
  expect(model.mean[1]).toBeCloseTo(mean(seenY) + slope * (mean(x) - mean(seenX)), 3);
  expect(model.covariance[1]).toBeCloseTo(slope * moment(x, x), 3);
  expect(model.covariance[3]).toBeCloseTo(moment(seenY, seenY) + slope ** 2 * (moment(x, x) - moment(seenX, seenX)), 3);
});

test('imputed values have the spread that expected values lack', () => {
  const completed = completeAnswers(answers, 2000);
  const spread = ({ values }) => variance(values.filter((_, at) => at % 2));
  const { model } = completed.gaps;
  expect(spread(completed) / model.covariance[3]).toBeLessThan(0.9);
  expect(spread(impute(answers, model, createRandom(2))) / model.covariance[3]).toBeCloseTo(1, 1);
});

test('under 30% drop-out, couplings come back better than listwise and temperature stays level', async () => {
  const errors = { fiml: 0, listwise: 0 };
  const ratios = [];
  for (let seed = 1; seed <= 8; seed++) {
    const { panel, couplings } = simulatePanel({ people: 500, dropOut: 0.3, levels: Infinity, seed });
    for (const missing of ['fiml', 'listwise']) {
      const shared = (await analyse(panel, { missing })).specifications[2];
      errors[missing] += mean(shared.couplings[0].flat().map((omega, at) => (omega - couplings[at]) ** 2));
      if (missing === 'fiml') ratios.push(shared.temperatures[3] / shared.temperatures[0]);
    }
  }
  expect(errors.fiml).toBeLessThan(errors.listwise);
  expect(Math.abs(mean(ratios) - 1)).toBeLessThan(0.02);
});

/** One row's expected values, the covariance of its gaps and its log density, by the textbook's partitioned formulas. */
function condition(row, { mean: mu, covariance }) {
  const size = row.length;
  const seen = [...row.keys()].filter((i) => !Number.isNaN(row[i]));
  const factor = cholesky(
    Float64Array.from(seen.flatMap((i) => seen.map((j) => covariance[i * size + j]))),
    seen.length,
  );
  const form = (left, right) =>
    sum(choleskySolve(factor, seen.length, Float64Array.from(seen, right)).map((value, a) => value * left(seen[a])));
  const column = (j) => (i) => covariance[i * size + j];
  const residual = (i) => row[i] - mu[i];
  const logDeterminant = choleskyLogDeterminant(factor, seen.length) + seen.length * Math.log(2 * Math.PI);
  return {
    expected: mu.map((value, j) => value + form(column(j), residual)),
    spread: covariance.map((value, at) => value - form(column(at % size), column(Math.floor(at / size)))),
    logDensity: -(logDeterminant + form(residual, residual)) / 2,
  };
}

test('the E-step equals conditioning each row on its own, whether gaps are few, many or shared by many rows', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 60 }), fc.nat(), (size, kinds, seed) => {
      const own = createRandom(seed);
      const draws = (count) => new Float64Array(count * size).map(own.normal);
      const model = columnMoments(draws(size + 5), size);
      const masks = Array.from({ length: kinds }, () => draws(1).map((value) => (value > 0 ? Number.NaN : 0)));
      const table = draws(90).map((value, at) => value + masks[Math.floor(at / size) % kinds][at % size]);
      const weights = Array.from({ length: 90 }, () => own.integer(3));
      const rows = toRows(table, size).map((row) => condition(row, model));
      const filled = Float64Array.from(rows.flatMap(({ expected }) => [...expected]));
      const moments = columnMoments(filled, size, weights);
      const weighted = (part) => sum(rows.map((row, at) => weights[at] * part(row)));
      const uncertainty = model.covariance.map((_, at) => weighted(({ spread }) => spread[at]) / moments.count);

      const found = expectMoments(arrangeGaps(table, size, weights), model);
      expect(largestGap(found.mean, moments.mean)).toBeLessThan(1e-9);
      expect(largestGap(found.uncertainty, uncertainty)).toBeLessThan(1e-9);
      expect(
        largestGap(
          found.covariance,
          moments.covariance.map((value, at) => value + uncertainty[at]),
        ),
      ).toBeLessThan(1e-9);
      expect(found.logLikelihood).toBeCloseTo(
        weighted(({ logDensity }) => logDensity),
        7,
      );
      expect(largestGap(impute({ values: table }, model).values, filled)).toBeLessThan(1e-9);
    }),
    { seed: 1, numRuns: 60 },
  );
});

/** Two waves of six unrelated items, with half of the answers missing at random. */
function halfEmpty(seed) {
  const own = createRandom(seed);
  const design = { people: 200, items: 6, temperatures: [0.25, 0.25], couplings: new Float64Array(36) };
  const { panel } = simulatePanel({ ...design, levels: Infinity, seed });
  return edit(panel, (answer) => (own.uniform() < 0.5 ? Number.NaN : answer));
}

test('with half of the answers missing, couplings that are absent are not found', async () => {
  const results = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((seed) => analyse(halfEmpty(seed), { resamples: 99, stability: false })),
  );
  const alarms = results.flatMap(({ resampling }) => resampling.couplings.map(({ p }) => Number(p <= 0.05)));
  expect(mean(alarms)).toBeLessThan(0.07);
});

test("a wave's size counts only the items that a person also answered at another wave", async () => {
  const { panel } = simulatePanel({ people: 200, items: 4, temperatures: [0.25, 0.25] });
  const halved = edit(panel, (answer, { person, wave, item }) => (person < 100 && item === wave ? Number.NaN : answer));
  expect((await analyse(halved)).sample.waveSizes).toEqual([125, 125]);
});
