import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import * as stats from '../src/index.js';
import { holm } from '../src/index.js';
import * as distributions from '../src/inference/distributions.js';

// The expected values are those of R 4.4, with psych for alpha and metafor for the meta-analyses.
const close = (found, expected, digits = 9) => {
  expect(found).toHaveLength(expected.length);
  for (const [i, value] of expected.entries()) expect(value ? found[i] / value : 1 + found[i]).toBeCloseTo(1, digits);
};
const x = Object.freeze([2.1, 3.4, 1.9, 5.6, 4.4, 3.8, 2.7, 6.1]);
const y = Object.freeze([1.2, 2.9, 2.2, 3.8, 4.9, 2.6, 1.1, 4.4]);
const z = Object.freeze([0, 1, 0, 0, 1, 1, 0, 1]);

test('tails and quantiles, far out too', () => {
  const {
    chiSquareTail: chi,
    tTail,
    normalTail,
    normalQuantile,
    tQuantile,
    noncentralChiSquareTail: shifted,
  } = distributions;
  close(
    [chi(0.3, 1), chi(3.84, 1), chi(700, 630), chi(400, 20)],
    [0.583882420770365, 0.0500435212487052, 0.0273028978363277, 2.04409559358073e-72],
  );
  close(
    [tTail(2.1, 7), tTail(-0.4, 2.5), tTail(12, 30), tTail(3, 1e5)],
    [0.0369355981064613, 0.639590365534639, 2.79009270759963e-13, 0.00135023044203236],
    8,
  );
  close([1.3, -2, 9].map(normalTail), [0.0968004845856103, 0.977249868051821, 1.12858840595384e-19]);
  close(
    [normalQuantile(0.005), normalQuantile(0.975), tQuantile(0.975, 4)],
    [-2.5758293035489, 1.95996398454005, 2.77644510519779],
  );
  close(
    [shifted(12, 5, 3), shifted(995, 690, 250), shifted(30, 60, 1)],
    [0.178681963136939, 0.130621433865659, 0.999678976110955],
    7,
  );
});

test("Welch's test, the correlation test and Cronbach's alpha", () => {
  const welch = stats.welchTest(x, y.slice(0, 6));
  close(
    [welch.t, welch.df, welch.p, welch.lower, welch.upper],
    [1.077263219240356, 11.806035757324755, 0.302882811643291, -0.83809279210513, 2.471426125438462],
  );
  const { r, p, lower, upper } = stats.correlationTest(x, y);
  close([r, p, lower, upper], [0.82104563917273, 0.012473246570715, 0.276136805144916, 0.966520260090623]);
  expect(stats.correlationTest(x, Array(8).fill(0.1))).toBeNull();
  close([stats.cronbachAlpha([x, y, z])], [0.796740639252943]);
});

test('regression, which passes over a dependent predictor', () => {
  const { intercept, slopes, rSquared } = stats.linearRegression(y, [x, x.map((value) => 2 * value), z]);
  expect(slopes[1]).toBeNull();
  close(
    [intercept, slopes[0].estimate, slopes[2].estimate, slopes[0].p, slopes[2].p, rSquared],
    [
      0.1782216494845382, 0.6168384879725085, 0.7922680412371124, 0.0445598992250074, 0.2897728653600869,
      0.7454389749685294,
    ],
  );
});

test('random-effects meta-analysis', () => {
  const effects = [
    [0.1, 0.01],
    [0.5, 0.02],
    [-0.2, 0.015],
    [0.7, 0.04],
  ].map(([value, variance]) => ({ value, variance }));
  const figures = ({ estimate, standardError, tau2, q, i2 }) => [estimate, standardError, tau2, q, i2];
  close(
    figures(stats.metaAnalysis(effects, 'REML')),
    [0.255869954897542, 0.197396510296471, 0.135393775410562, 22.068965517241381, 88.40663912378122],
    4,
  );
  close(
    figures(stats.metaAnalysis(effects, 'DL')),
    [0.252835937543987, 0.182483873406641, 0.112857142857143, 22.068965517241381, 86.40625],
  );
  close(Object.values(stats.standardisedMeanChange(0.4, 12)), [0.3719839239903114, 0.0890988349878012]);
  expect(stats.metaAnalysis(effects.slice(0, 1), 'REML')).toMatchObject({ estimate: 0.1, tau2: 0, qP: 1, i2: 0 });
});

const path = new URL('../../../../shared/reference/meta-analysis.json', import.meta.url);

(existsSync(path) ? test : test.skip)("the paper's tables pool as in metafor (needs ../shared)", () => {
  const { method: _, ...tables } = JSON.parse(readFileSync(path, 'utf8'));
  for (const table of Object.values(tables)) {
    const effects = table.n.map((n, i) =>
      table.r ? stats.fisherZ(table.r[i], n) : stats.standardisedMeanChange(table.dz[i], n),
    );
    for (const method of ['REML', 'DL']) {
      const { estimate, standardError: se, tau2, q: Q, lower: ciLower, p } = stats.metaAnalysis(effects, method);
      for (const [key, value] of Object.entries({ estimate, se, tau2, Q, ciLower, p }))
        expect(value).toBeCloseTo(table[method][key], 4);
    }
  }
});

test("Holm's adjustment equals R's p.adjust", () => {
  expect(holm([0.01, 0.04, 0.03, 0.6, 0.005])).toEqual(
    [0.04, 0.09, 0.09, 0.6, 0.025].map((p) => expect.closeTo(p, 12)),
  );
});
