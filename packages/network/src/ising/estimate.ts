import { asMatrix, choleskyInverse, createRandom, multiply, toRows } from '@beliefspace/stats';
import { type Answers, weightsOf } from '../analysis/answers.js';
import { type CouplingEstimate, columnSquares, countSets, withRobustErrors } from '../couplings/estimate.js';
import { factorise } from '../model/failure.js';
import { allPairs, pairValues } from '../model/graph.js';
import { STREAMS } from '../resampling/streams.js';
import type { Ising } from '../result/survey.js';
import { chanceOf } from './gibbs.js';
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
}

/** A row for each person and wave. A person's waves share their weight, since they are not independent. */
function tableOf(answers: Answers): BinaryTable {
  const { people, waves, size, values } = answers;
  const own = weightsOf(answers);
  const weights = new Float64Array(people * waves).map((_, row) => own[Math.floor(row / waves)] / waves);
  return { size, values: values.map((answer) => (answer + 1) / 2), weights };
}

/** Each set of people's score for one item's regression, less their mean. */
function scoresBySet({ people, waves, size }: Answers, { expected, residuals }: Nodewise, item: number): Float64Array {
  const sets = countSets(people);
  const scores = new Float64Array(sets * size);
  const means = new Float64Array(size);
  for (let row = 0; row < people * waves; row++) {
    const residual = residuals[row * size + item];
    const start = (Math.floor(row / waves) % sets) * size;
    for (let j = 0; residual !== 0 && j < size; j++) scores[start + j] += residual * (j === item ? 1 : expected[row * size + j]);
  }
  for (let at = 0; at < scores.length; ) for (let j = 0; j < size; j++) means[j] += scores[at++] / sets;
  for (let at = 0; at < scores.length; ) for (let j = 0; j < size; j++) scores[at++] -= means[j];
  return scores;
}

/** The mean of each pair's two unpenalised slopes. Where two answers are rare together, only the model's error is right. */
function describeSlopes(answers: Answers, nodewise: Nodewise): CouplingEstimate {
  const { people, size } = answers;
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
  return withRobustErrors(
    { size, logOdds: true, couplings, degreesOfFreedom: errors.map((error) => 1 + error ** -2), influence },
    columnSquares(influence, pairs.length).map((variance, k) => variance / errors[k] ** 2),
  );
}

/** The unpenalised Ising model of answers that are all -1 or 1, pooled over the waves. `select` fits the lasso. */
export function estimateIsing(answers: Answers, seed: number): { estimate: CouplingEstimate; select(): IsingFit } {
  const { size } = answers;
  const table = tableOf(answers);
  const random = createRandom(seed, STREAMS.ising);
  const nodewise = fitNodewise(table, random);
  const select = (): IsingFit => {
    const complete = !table.values.includes(Number.NaN);
    const lasso = complete ? completeLasso(table) : incompleteLasso(nodewise, size);
    const couplings = joinSlopes(lasso, size);
    const matchedThresholds = Array.from(matchThresholds(couplings, table, nodewise.drawn, random));
    const thresholds = matchedThresholds.map((matched, item) => (complete ? lasso[item * size + item] : matched));
    return {
      ising: { weights: toRows(couplings, size), thresholds, matchedThresholds },
      couplings,
      quadratics: quadraticsOf(nodewise, lasso, size),
      expected: nodewise.expected.map((chance) => 2 * chance - 1),
    };
  };
  return { estimate: describeSlopes(answers, nodewise), select };
}
