import {
  addScaled,
  asMatrix,
  choleskyInverse,
  correlationMatrix,
  crossProducts,
  dot,
  dotAt,
  mean,
  multiply,
  pearson,
  range,
  sum,
} from '@beliefspace/stats';
import { type Answers, centreAnswers, givenMask, pairCounts, selectItems, weightsOf } from '../analysis/answers.js';
import { spreadMoments, waveScores } from '../analysis/scores.js';
import { shrinkage } from '../correlations/shrink.js';
import { waldTest } from '../couplings/estimate.js';
import type { Completed } from '../missing/imputation.js';
import { factorise } from '../model/failure.js';
import { allPairs } from '../model/graph.js';
import type { TemperatureChange } from '../result/inference.js';
import type { Interval } from '../result/model.js';
import { hermiteCoefficients, latentCorrelation } from './attenuation.js';
import { cellOf, type Graded, gradeItem } from './grades.js';
import { fitLatentScale, HEAVY_TAILED, NORMAL } from './latent-scale.js';

// If the waves share their couplings, wave w's latent covariance is S_w = t_w^2 K^-1, and so t_w^2 = trace(K S_w) / items.
// K is that of all waves together, so its error cancels between waves of one temperature.

/** What one wave's answers to the graded items show. */
interface Wave {
  /** The answers centred by arm and standardised, with zero in the gaps; and 1 where one was given. */
  standard: Float64Array;
  given: Float64Array;
  /** The logarithm of each item's spread in everybody, by the model of the gaps, over that in those who answered. */
  selection: Float64Array;
  recorded: Float64Array;
  latent: Float64Array;
  /** How far the latent correlation moves for one person's share of the recorded one. */
  gains: Float64Array;
}

function describeWave(
  table: Float64Array,
  covariance: Float64Array,
  coefficients: Float64Array[],
  weights: Float64Array,
): Wave {
  const size = coefficients.length;
  const together = pairCounts({ people: table.length / size, waves: 1, size, values: table, weights });
  const standard = table.map((value) => value || 0);
  const products = crossProducts(standard, size, weights);
  const deviations = new Float64Array(size).map((_, i) =>
    Math.sqrt(products[i * (size + 1)] / together[i * (size + 1)]),
  );
  for (let at = 0; at < standard.length; ) for (let i = 0; i < size; i++) standard[at++] /= deviations[i];
  const recorded = correlationMatrix(covariance, size);
  const [latent, gains] = [recorded.slice(), new Float64Array(size * size)];
  for (const { from, to } of allPairs(size)) {
    const [at, mirror] = [from * size + to, to * size + from];
    const { rho, gain } = latentCorrelation(recorded[at], coefficients[from], coefficients[to]);
    latent[at] = latent[mirror] = rho;
    gains[at] = gains[mirror] = gain / Math.max(1, together[at]);
  }
  const selection = deviations.map((deviation, i) => Math.log(Math.sqrt(covariance[i * (size + 1)]) / deviation));
  return { standard, given: givenMask({ values: table }), selection, recorded, latent, gains };
}

/** The inverse of the waves' mean covariance, shrunk towards its diagonal so that it does not fit their noise. */
function pooledPrecision(covariances: Float64Array[], counts: number[], size: number): Float64Array {
  const pooled = new Float64Array(size * size);
  for (const [wave, covariance] of covariances.entries()) addScaled(pooled, covariance, counts[wave] / sum(counts));
  const fitting = shrinkage(correlationMatrix(pooled, size), size, 0.02);
  const kept = (fitting * sum(counts)) / (sum(counts) + 4 * size);
  return choleskyInverse(
    factorise(
      pooled.map((value, at) => (at % (size + 1) ? kept * value : value)),
      size,
    ),
    size,
  );
}

/** Each wave's log temperature, and each person's influence on it, given the items' latent scales. */
function logTemperatures(
  items: Graded[],
  scales: ReturnType<typeof fitLatentScale>[],
  waves: Wave[],
  arms: Int32Array,
) {
  const size = items.length;
  const products = waves.map(({ selection }, wave) => {
    const spreads = scales.map(({ logSpreads }, i) =>
      Math.exp(logSpreads[wave] + selection[i] - waves[0].selection[i]),
    );
    return new Float64Array(size * size).map((_, at) => spreads[Math.floor(at / size)] * spreads[at % size]);
  });
  const covariances = waves.map(({ latent }, wave) => latent.map((rho, at) => rho * products[wave][at]));
  const precision = pooledPrecision(
    covariances,
    waves.map(({ given }) => sum(given) / size),
    size,
  );
  return waves.map(({ standard, given, recorded, gains }, wave) => {
    const shares = items.map((_, i) => dotAt(precision, i * size, covariances[wave], i * size, size));
    const trace = sum(shares);
    // A person moves a recorded correlation r by z_i z_j - r (z_i^2 + z_j^2) / 2.
    const pulls = gains.map((gain, at) => (gain * precision[at] * products[wave][at]) / (2 * trace));
    const [agreeing, expected] = [
      multiply(asMatrix(standard, size), asMatrix(pulls, size)).values,
      multiply(
        asMatrix(given, size),
        asMatrix(
          pulls.map((pull, at) => pull * recorded[at]),
          size,
        ),
      ).values,
    ];
    const influence = new Float64Array(arms.length);
    for (let person = 0, at = 0; person < arms.length; person++)
      for (let i = 0; i < size; i++, at++)
        influence[person] += standard[at] * (agreeing[at] - standard[at] * expected[at]);
    items.forEach(({ grades }, i) => {
      for (let row = 0; row < grades.length; row++) {
        if (grades[row] < 0) continue;
        const own = scales[i].influence[cellOf(row, waves.length, arms)][grades[row]][wave];
        influence[Math.floor(row / waves.length)] += (own * shares[i]) / trace;
      }
    });
    return { log: Math.log(trace) / 2, influence };
  });
}

/**
 * Tests temperature on the latent scale, or gives null where no item has three grades. Once answers move towards an end,
 * the spread that they imply depends on the latent tails, so a change has to show with normal and with heavy ones.
 */
export function testTemperature(answers: Answers, completed: Completed, arms: Int32Array): TemperatureChange | null {
  const items = Array.from(range(answers.size)).flatMap((item) => gradeItem(answers, item, arms) ?? []);
  if (items.length === 0) return null;
  const [size, used] = [items.length, items.map(({ item }) => item)];
  const covariances = spreadMoments(completed, arms).map(({ covariance }) =>
    new Float64Array(size * size).map(
      (_, at) => covariance[used[Math.floor(at / size)] * answers.size + used[at % size]],
    ),
  );
  const weights = weightsOf(answers);
  const scales = [NORMAL, ...HEAVY_TAILED].map((link) => items.map((item) => fitLatentScale(item, link)));
  const waves = waveScores(centreAnswers(selectItems(answers, used), arms)).map((table, wave) =>
    describeWave(
      table,
      covariances[wave],
      items.map((item, i) => hermiteCoefficients(item, scales[0][i].cuts, wave)),
      weights,
    ),
  );
  const estimates = scales.map((own) => logTemperatures(items, own, waves, arms));
  const influences = (from: number, to: number): Float64Array[] =>
    estimates.map((own) =>
      own[to].influence.map((value, person) => weights[person] * (value - own[from].influence[person])),
    );
  const contrasts = allPairs(waves.length).map(({ from, to }): Interval => {
    const tests = influences(from, to).map((own, link) =>
      waldTest(estimates[link][to].log - estimates[link][from].log, Math.sqrt(dot(own, own)), answers.people - 1),
    );
    return {
      estimate: Math.exp(tests[0].estimate),
      lower: Math.exp(Math.min(...tests.map(({ lower }) => lower))),
      upper: Math.exp(Math.max(...tests.map(({ upper }) => upper))),
      p: Math.max(...tests.map(({ estimate, p }) => (estimate * tests[0].estimate > 0 ? p : 1))),
    };
  });
  const ratios = contrasts.slice(0, waves.length - 1).map((ratio, k) => ({ wave: k + 1, ...ratio }));
  const [normal, , heavy] = influences(0, waves.length - 1);
  const precision = choleskyInverse(factorise(covariances[0], size), size);
  const first = mean(used.map((_, i) => 1 / Math.sqrt(precision[i * (size + 1)])));
  return {
    p: Math.min(1, contrasts.length * Math.min(...contrasts.map(({ p }) => p))),
    temperatures: [first, ...ratios.map(({ estimate }) => first * estimate)],
    ratios,
    items: used,
    error: { standard: Math.sqrt(dot(normal, normal)), correlation: pearson(normal, heavy) },
  };
}
