import type { JobOptions } from '@beliefspace/core';
import { asMatrix, choleskyInverse, createRandom, dotAt, multiply, range, sigmoid, toRows } from '@beliefspace/stats';
import { type Answers, countAnswered, weightsOf } from '../analysis/answers.js';
import { type CouplingEstimate, columnSquares, countSets, withRobustErrors } from '../couplings/estimate.js';
import { factorise } from '../model/failure.js';
import { allPairs, pairValues } from '../model/graph.js';
import { STREAMS } from '../resampling/streams.js';
import type { Ising } from '../result/survey.js';
import { chanceOf, logOddsOf } from './gibbs.js';
import { completeLasso, incompleteLasso, joinSlopes, quadraticsOf } from './lasso.js';
import type { Quadratic } from './least-angle.js';
import { type BinaryTable, fitNodewise, informationOf, type Nodewise } from './nodewise.js';
import { matchThresholds } from './thresholds.js';

export interface IsingFit {
  ising: Ising;
  couplings: Float64Array;
  /** What resamples are pruned with. */
  quadratics: Quadratic[];
  /** The answers on [-1, 1], with each gap at its expected value. */
  expected: Float64Array;
  /** Each item's predictability, where there are enough complete rows. */
  explained: (number | null)[];
}

/** A row for each person and wave. A person's waves share their weight, since they are not independent. */
export function tableOf(answers: Answers): BinaryTable {
  const { people, waves, size, values } = answers;
  const own = weightsOf(answers);
  const weights = new Float64Array(people * waves).map((_, row) => own[Math.floor(row / waves)] / waves);
  const binary = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) binary[at] = (values[at] + 1) / 2;
  return { size, values: binary, weights };
}

/** Each set of people's score for one item's regression, less their mean. */
function scoresBySet({ people, waves, size }: Answers, { expected, residuals }: Nodewise, item: number): Float64Array {
  const sets = countSets(people);
  const scores = new Float64Array(sets * size);
  const means = new Float64Array(size);
  for (let row = 0; row < people * waves; row++) {
    const residual = residuals[row * size + item];
    const start = (Math.floor(row / waves) % sets) * size;
    for (let j = 0; residual !== 0 && j < size; j++)
      scores[start + j] += residual * (j === item ? 1 : expected[row * size + j]);
  }
  for (let at = 0; at < scores.length; ) for (let j = 0; j < size; j++) means[j] += scores[at++] / sets;
  for (let at = 0; at < scores.length; ) for (let j = 0; j < size; j++) scores[at++] -= means[j];
  return scores;
}

/** With fewer of the rarer answer for each slope, one step does not undo what a set of people did to the fit. */
const LEAST_PER_SLOPE = 3;

/**
 * The share of an item's variance that its regression explains in these rows, each predicted without its own set of people.
 * `influence` is what each set adds to the slopes.
 */
function explainedShare(
  answers: Answers,
  { slopes, weights, expected }: Nodewise,
  item: number,
  rows: readonly number[],
  influence: Float64Array,
): number | null {
  const { people, waves, size } = answers;
  let [count, ones, errors] = [0, 0, 0];
  for (const row of rows) {
    const [start, set] = [row * size, (Math.floor(row / waves) % countSets(people)) * size];
    const [answer, weight] = [expected[start + item], weights[start + item]];
    const own = dotAt(influence, set, expected, start, size) + influence[set + item] * (1 - answer);
    count += weight;
    ones += weight * answer;
    errors += weight * (answer - sigmoid(logOddsOf(slopes, size, expected, start, item) - own)) ** 2;
  }
  if (Math.min(ones, count - ones) < LEAST_PER_SLOPE * size) return null;
  return Math.max(0, 1 - errors / (ones - (ones * ones) / count));
}

/** The mean of each pair's two unpenalised slopes. Where two answers are rare together, only the model's error is right. */
function describeSlopes(
  answers: Answers,
  nodewise: Nodewise,
): { estimate: CouplingEstimate; explained: IsingFit['explained'] } {
  const { people, waves, size, values: given } = answers;
  // A gap's expected value draws on the answer that is to be predicted, so only complete rows can test a regression.
  const complete = Array.from(range(people * waves)).filter(
    (row) => countAnswered(given.subarray(row * size, (row + 1) * size)) === size,
  );
  const explained: IsingFit['explained'] = [];
  const { slopes, weights, expected } = nodewise;
  const pairs = allPairs(size);
  const errors = new Float64Array(pairs.length);
  const influence = new Float64Array(countSets(people) * pairs.length);
  for (let item = 0; item < size; item++) {
    const information = informationOf(expected, size, item, (start) => {
      const chance = weights[start + item] && chanceOf(slopes, size, expected, start, item);
      return weights[start + item] * chance * (1 - chance);
    });
    const covariance = choleskyInverse(factorise(information, size), size);
    const { values } = multiply(asMatrix(scoresBySet(answers, nodewise, item), size), asMatrix(covariance, size));
    explained.push(
      2 * complete.length > people * waves ? explainedShare(answers, nodewise, item, complete, values) : null,
    );
    for (const [k, { from, to }] of pairs.entries()) {
      if (from !== item && to !== item) continue;
      // z is a quarter of the weight, and each slope is half of that.
      const other = from + to - item;
      errors[k] += Math.sqrt(covariance[other * size + other]) / 8;
      for (let set = 0; set * size < values.length; set++)
        influence[set * pairs.length + k] += values[set * size + other] / 8;
    }
  }
  const couplings = pairValues(joinSlopes(slopes, size), size);
  const estimate = withRobustErrors(
    { size, logOdds: true, couplings, degreesOfFreedom: errors.map((error) => 1 + error ** -2), influence },
    columnSquares(influence, pairs.length).map((variance, k) => variance / errors[k] ** 2),
  );
  return { estimate, explained };
}

/** The unpenalised Ising model of answers that are all -1 or 1, pooled over the waves. `select` fits the lasso. */
export function estimateIsing(
  answers: Answers,
  seed: number,
  job: JobOptions,
): { estimate: CouplingEstimate; select(): IsingFit } {
  const { size } = answers;
  const table = tableOf(answers);
  const random = createRandom(seed, STREAMS.ising);
  const nodewise = fitNodewise(table, random, job);
  const { estimate, explained } = describeSlopes(answers, nodewise);
  const select = (): IsingFit => {
    const complete = !table.values.includes(Number.NaN);
    const lasso = complete ? completeLasso(table, job) : incompleteLasso(nodewise, size, job);
    const couplings = joinSlopes(lasso, size);
    const matchedThresholds = Array.from(matchThresholds(couplings, table, nodewise.drawn, random));
    const thresholds = matchedThresholds.map((matched, item) => (complete ? lasso[item * size + item] : matched));
    return {
      ising: { weights: toRows(couplings, size), thresholds, matchedThresholds },
      couplings,
      quadratics: quadraticsOf(nodewise, lasso, size),
      expected: nodewise.expected.map((chance) => 2 * chance - 1),
      explained,
    };
  };
  return { estimate, select };
}
