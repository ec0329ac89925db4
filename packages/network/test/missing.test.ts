import { createRandom, mean, variance } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { simulatePanel } from '../src/index.js';
import { completeAnswers, impute } from '../src/missing/imputation.js';
import { analyse } from './helpers.js';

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
