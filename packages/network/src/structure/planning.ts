import { createRandom, mean, normalTail } from '@beliefspace/stats';
import { type Answers, effectiveSize } from '../analysis/answers.js';
import type { Fitted } from '../analysis/network.js';
import type { AnalysisOptions } from '../analysis/options.js';
import { drawErrors, linkOf, standardErrorOfZ } from '../couplings/estimate.js';
import { quadraticLasso } from '../ising/lasso.js';
import type { Completed } from '../missing/imputation.js';
import { attempt } from '../model/failure.js';
import { pairMatrix, pairValues } from '../model/graph.js';
import { criticalValue } from '../model/search.js';
import { STREAMS } from '../resampling/streams.js';
import type { Settings } from '../result/analysis.js';
import type { TemperatureChange } from '../result/inference.js';
import type { Planning } from '../result/survey.js';
import { testTemperature } from '../temperature/change.js';

const SIZES = [50, 100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000, 10_000];

/** The lasso is run on drawn studies until they hold about this many couplings, within these numbers of studies. */
const DRAWN = { couplings: 2000, fewest: 20, most: 100 };

type Power = (planned: number, fall: number) => number;

const power = (z: number, critical: number): number => normalTail(critical - z) + normalTail(critical + z);

/** The mean chance of keeping a coupling, by the number of people. An error shrinks with the root of people less items. */
function couplingPower(fitted: Fitted, people: number, { alpha, seed }: Settings): (planned: number) => number {
  const { estimate, source } = fitted;
  const { size, degreesOfFreedom } = estimate;
  const { toZ, fromZ } = linkOf(estimate);
  const truth = pairValues(fitted.couplings, size).map(toZ);
  const present = Array.from(truth.keys()).filter((k) => truth[k] !== 0);
  if (source.kind !== 'ising') {
    const critical = criticalValue(alpha);
    return (planned) => {
      const growth = (planned - size) / (people - size);
      return mean(present.map((k) => power(truth[k] / standardErrorOfZ(growth * degreesOfFreedom[k]), critical)));
    };
  }
  const count = Math.min(DRAWN.most, Math.max(DRAWN.fewest, Math.ceil(DRAWN.couplings / present.length)));
  const draws = drawErrors(estimate, count, createRandom(seed, STREAMS.planning));
  return (planned) =>
    mean(
      draws.map((errors) => {
        const drawn = truth.map((z, k) => fromZ(z + errors[k] * Math.sqrt(people / planned)));
        const kept = pairValues(quadraticLasso(source.quadratics, pairMatrix(drawn, size), planned / people), size);
        return present.filter((k) => kept[k] !== 0).length / present.length;
      }),
    );
}

/**
 * The chance that the test finds a fall, by the number of people. It takes the lesser of two z statistics, which correlate
 * by r. The second has r times the mean of the first, and the lesser lies about sqrt((1 - r) / pi) below their mean.
 */
function temperaturePower({ error: { standard, correlation } }: TemperatureChange, people: number): Power {
  const critical = criticalValue(0.05) + Math.sqrt(Math.max(0, 1 - correlation) / Math.PI);
  return (planned, fall) =>
    power((((1 + correlation) / 2) * Math.log(1 - fall) * Math.sqrt(planned / people)) / standard, critical);
}

/** One wave's people, taken two by two, stand for two samples. Weights cost what they cost the effective size. */
function betweenSamples(answers: Answers, completed: Completed): Power | null {
  const people = answers.people >> 1;
  const [given, filled] = [answers, completed].map(({ size, values }) => ({
    people,
    waves: 2,
    size,
    values: values.subarray(0, 2 * people * size),
  }));
  const test = attempt(() => testTemperature(given, filled, new Int32Array(people)));
  return test && temperaturePower(test, (people * answers.people) / effectiveSize(answers));
}

/** What studies of other sizes would find. The network must have a coupling. */
export function planStudies(
  fitted: Fitted,
  sample: { answers: Answers; completed: Completed; temperature: TemperatureChange | null },
  {
    planPeople,
    temperatureChange = 0.1,
    ...settings
  }: Settings & Pick<AnalysisOptions, 'planPeople' | 'temperatureChange'>,
): Planning {
  const { answers, completed, temperature } = sample;
  const { people, waves, size } = answers;
  const falls =
    waves > 1 || fitted.lasso
      ? temperature && temperaturePower(temperature, people)
      : betweenSamples(answers, completed);
  const couplings = couplingPower(fitted, people, settings);
  const sizes = [...new Set([...SIZES.filter((planned) => planned > 2 * size), people, planPeople ?? people])];
  return {
    temperatureChange,
    sizes: sizes
      .sort((a, b) => a - b)
      .map((planned) => ({
        people: planned,
        couplings: couplings(planned),
        temperature: falls?.(planned, temperatureChange) ?? null,
      })),
  };
}
