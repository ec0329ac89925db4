import { cholesky, choleskyInverse, columnMoments, correlationMatrix, createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { centrality, ebicGlasso, searchModels, simulatePanel } from '../src/index.js';
import { candidateFinder } from '../src/model/best-candidate.js';
import { fitWaves } from '../src/model/fit.js';
import { graphOf } from '../src/model/graph.js';
import { modificationIndices } from '../src/model/information.js';
import { analyse, largestGap } from './helpers.js';

/** Moments of correlated columns, of another scale at each wave. */
function randomWaves(size, count, random) {
  return Array.from({ length: count }, (_, wave) => {
    const rows = new Float64Array((60 + 20 * wave) * size).map(() => (1 + wave) * random.normal());
    for (let at = 0; at < rows.length; at++) if (at % size) rows[at] += 0.6 * rows[at - 1];
    return columnMoments(rows, size);
  });
}

/** The Gaussian log-likelihood, written out. */
function logLikelihood(waves, couplings, scalings) {
  const size = scalings[0].length;
  return waves.reduce((total, { count, covariance }, w) => {
    const precision = couplings.map(
      (omega, at) => (at % (size + 1) ? -omega : 1) / scalings[w][at % size] / scalings[w][Math.floor(at / size)],
    );
    const logDeterminant = cholesky(precision, size).reduce(
      (logs, value, at) => (at % (size + 1) ? logs : logs + 2 * Math.log(value)),
      0,
    );
    const trace = precision.reduce((products, value, at) => products + value * covariance[at], 0);
    return total - (count / 2) * (size * Math.log(2 * Math.PI) - logDeterminant + trace);
  }, 0);
}

test('a fit is a maximum of the likelihood, and the bounded search finds the largest modification index', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 7 }), fc.integer({ min: 1, max: 3 }), fc.nat(), (size, count, seed) => {
      const random = createRandom(seed);
      const waves = randomWaves(size, count, random);
      const fit = fitWaves(
        { waves },
        graphOf(size, () => random.uniform() < 0.6),
      );
      expect(logLikelihood(waves, fit.couplings, fit.scalings)).toBeCloseTo(fit.logLikelihood, 4);
      const steps = new Float64Array(size * size).map(random.normal);
      const stretch = fit.scalings.map((delta) => delta.map(random.normal));
      for (const step of [1e-5, -1e-5]) {
        const couplings = fit.couplings.map(
          (omega, at) => omega + step * fit.graph[at] * (steps[at] + steps[(at % size) * size + Math.floor(at / size)]),
        );
        const scalings = fit.scalings.map((delta, w) => delta.map((value, i) => value * (1 + step * stretch[w][i])));
        expect(logLikelihood(waves, couplings, scalings)).toBeLessThan(
          logLikelihood(waves, fit.couplings, fit.scalings),
        );
      }
      expect(candidateFinder(size, 0, Infinity)(fit)?.index ?? 0).toBeCloseTo(
        Math.max(0, ...modificationIndices(fit).map(({ index }) => index)),
        2,
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("20 items and 4 waves give the paper's degrees of freedom", () => {
  const { specifications } = searchModels(randomWaves(20, 4, createRandom(1)), 0.01);
  expect(specifications.filter(({ sparse }) => !sparse).map(({ df }) => df)).toEqual([0, 570, 630, 690]);
});

test('the true couplings come back from a large panel', async () => {
  const { panel, couplings } = simulatePanel({ people: 4000, levels: Infinity });
  const { network, specifications, best } = await analyse(panel);
  expect(largestGap(network.couplings, couplings)).toBeLessThan(0.035);
  expect(specifications[best]).toMatchObject({ constraints: 'all', sparse: true });
});

test('EBICglasso meets the conditions of the lasso at its penalty', () => {
  const [moments] = randomWaves(8, 1, createRandom(4));
  const { couplings, lambda, edges } = ebicGlasso(moments);
  const sample = correlationMatrix(moments.covariance, 8);
  const fitted = correlationMatrix(
    choleskyInverse(
      cholesky(
        couplings.map((omega, at) => (at % 9 ? -omega : 1)),
        8,
      ),
      8,
    ),
    8,
  );
  expect(edges).toBeGreaterThan(5);
  couplings.forEach((omega, at) => {
    if (omega === 0) expect(Math.abs(sample[at] - fitted[at])).toBeLessThan(lambda + 1e-4);
    else expect(sample[at] - fitted[at]).toBeCloseTo(lambda * Math.sign(omega), 4);
  });
});

test('centrality of a square with a lone item', () => {
  const square = [0, 0.5, 0, -0.5, 0, 0.5, 0, 0.5, 0, 0, 0, 0.5, 0, 0.5, 0, -0.5, 0, 0.5, 0, 0, 0, 0, 0, 0, 0];
  expect(centrality(Float64Array.from(square), 5, ['moral', 'moral', 'social', null, 'social'])).toEqual({
    strength: [1, 1, 1, 1, 0],
    expectedInfluence: [0, 1, 1, 0, 0],
    bridgeStrength: [0, 0.5, 0.5, 0, 0],
    closeness: [...Array(4).fill(0.75 ** 2 / 8), 0],
    betweenness: [1, 1, 1, 1, 0],
  });
});

test('a result is passed on as it is, and a wrong shape is refused', async () => {
  const { panel } = simulatePanel({ items: 5 });
  const { network, scales, specifications } = await analyse(panel);
  const kinds = scales.map(({ kind }) => kind);
  expect(centrality(network.couplings, 5, kinds)).toEqual(network.centrality);
  expect(searchModels(panel).specifications).toEqual(specifications);
  expect(() => centrality(network.couplings, 4)).toThrow(/4 by 4/);
  expect(() => centrality([[0, 1, 1], [0]])).toThrow(/2 by 2/);
  expect(() => ebicGlasso(panel)).toThrow(/one wave/);
  expect(() => searchModels([3, 4].flatMap((size) => randomWaves(size, 1, createRandom(1))))).toThrow(/same items/);
});
