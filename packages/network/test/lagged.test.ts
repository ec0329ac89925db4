import { readFileSync } from 'node:fs';
import { panelAnswers } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { simulatePanel } from '../src/index.js';
import { laggedErrors } from '../src/lagged/errors.js';
import { fitLagged } from '../src/lagged/fit.js';
import { laggedDeviance } from '../src/lagged/model.js';
import { arrangeGaps } from '../src/missing/arrange.js';
import { laggedPanel } from './fixtures/panels.js';
import { analyse, largestGap } from './helpers.js';

const lags = Float64Array.of(0.25, 0, 0, 0.4, 0.25, 0, 0, 0, 0.25);
const design = { items: 3, temperatures: [0.3, 0.25, 0.2], lags, couplings: new Float64Array(9), levels: Infinity };
const answersOf = (panel) => ({ people: panel.people.length, waves: 3, size: 3, values: panelAnswers(panel) });

test("a lag is a lag, where the paper's method makes it a negative coupling", async () => {
  const { panel } = simulatePanel({ ...design, people: 1500, dropOut: 0.2, gaps: 0.1 });
  const { network, lagged, findings } = await analyse(panel);
  expect(network.edges[0].paper.coupling).toBeLessThan(-0.05);
  expect([network.method, network.couplings.flat().some(Boolean)]).toEqual(['lagged', false]);
  expect(largestGap(lagged.beta, lags)).toBeLessThan(0.1);
  expect(lagged.crossLags.filter(({ adjustedP }) => adjustedP <= 0.05)).toMatchObject([{ from: 0, to: 1 }]);
  expect(findings[1].text).toMatch(/usual level of moral1, their next moral2 is higher/);
  expect(lagged.betweenEdges[0].estimate).toBeGreaterThan(0.1);
});

test('with too few people for lags, the couplings are those of changes across the study', async () => {
  const { network, lagged, omitted, findings } = await analyse(simulatePanel({ ...design, people: 25 }).panel);
  expect([network.method, lagged]).toEqual(['changes', null]);
  expect(omitted[0].reason).toMatch(/30 answers to each of 3 items/);
  expect(findings[0].text).toMatch(/people's changes from wave 1 to wave 3/);
});

test('the gradient is that of the likelihood, with gaps', () => {
  const answers = answersOf(simulatePanel({ ...design, people: 200, gaps: 0.2 }).panel);
  const random = createRandom(1);
  const data = arrangeGaps(answers.values, 9);
  const point = fitLagged(answers).point.map((value) => 0.9 * value);
  // A direction that keeps the two covariances symmetric, and the first wave's scales at one.
  const draws = point.map(random.normal).fill(0, 27, 30);
  const direction = draws.map((draw, at) => (at >= 9 && at < 27 ? draws[9] + ((at % 9) % 4 ? 0 : draw) : draw));
  const at = (step) =>
    laggedDeviance(
      point.map((value, k) => value + step * direction[k]),
      answers,
      data,
    );
  const slope = at(0).gradient.reduce((total, entry, k) => total + entry * direction[k], 0);
  expect((at(1e-7).value - at(-1e-7).value) / 2e-7 / slope).toBeCloseTo(1, 5);
});

test('under the model, the expected information gives the variances that the sandwich does', () => {
  const answers = answersOf(simulatePanel({ ...design, people: 4000, dropOut: 0.4 }).panel);
  const { covariance, influence } = laggedErrors(fitLagged(answers), {})(0, 27);
  for (let k = 0; k < 27; k++) {
    const sandwich = influence.values.reduce((total, value, at) => (at % 27 === k ? total + value ** 2 : total), 0);
    expect(Math.abs(Math.log(sandwich / covariance.values[28 * k]))).toBeLessThan(0.2);
  }
});

test("under listwise, the estimates equal those of psychonetrics's panelgvar", async () => {
  const peer = JSON.parse(readFileSync(new URL('fixtures/lagged.json', import.meta.url), 'utf8'));
  const { lagged } = await analyse(laggedPanel, { missing: 'listwise' });
  for (const key of ['beta', 'contemporaneous', 'between'])
    expect(largestGap(lagged[key], peer[key])).toBeLessThan(1e-3);
  expect(lagged.logLikelihood).toBeCloseTo(peer.logLikelihood, 2);
});
