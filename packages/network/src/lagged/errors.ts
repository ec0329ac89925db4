import type { JobOptions } from '@beliefspace/core';
import {
  asMatrix,
  choleskyInverse,
  type Matrix,
  mirrorLower,
  multiply,
  multiplyTransposed,
  sliceRows,
  transpose,
} from '@beliefspace/stats';
import { effectiveSize, selectAnswers } from '../analysis/answers.js';
import { gapUncertainty } from '../missing/expectation.js';
import { impute } from '../missing/fill.js';
import { findPatterns, poolPatterns } from '../missing/patterns.js';
import { factorise } from '../model/failure.js';
import { columnsOf, covarianceDerivatives, type Derivatives } from './derivatives.js';
import type { LaggedFit } from './fit.js';
import { impliedBy } from './model.js';

/** The errors of some parameters. */
export interface Errors {
  /** By the expected information. */
  covariance: Matrix<Float64Array>;
  /** Each person's influence, whose squares add up to the sandwich variances. */
  influence: Matrix<Float32Array>;
}

/** In a larger panel people share the rows of `influence`, which changes a standard error by under 2%. */
const MOST_ROWS = 2000;

/** Patterns of gaps are pooled until their information takes this many products of terms, but not below a fewest. */
const PATTERNS = { mostWork: 4e8, fewest: 20 };

/** Products in single precision are twice as fast, and close enough for a standard error. */
const single = (matrix: Matrix): Matrix<Float32Array> => ({ ...matrix, values: new Float32Array(matrix.values) });

/** Adds the information of `people` whose G holds u' K v: for terms ab and cd, G_ac G_bd + G_ad G_bc. */
function addInformation(
  information: Float64Array,
  { starts, left, right, weights, basis }: Derivatives,
  g: Float64Array,
  people: number,
): void {
  const count = starts.length - 1;
  for (let k = 0; k < count; k++) {
    for (let term = starts[k]; term < starts[k + 1]; term++) {
      const a = left[term] * basis.count;
      const b = right[term] * basis.count;
      const share = people * weights[term];
      for (let l = 0, other = 0; l <= k; l++) {
        let total = 0;
        for (const end = starts[l + 1]; other < end; other++) {
          const c = left[other];
          const d = right[other];
          total += weights[other] * (g[a + c] * g[b + d] + g[a + d] * g[b + c]);
        }
        information[k * count + l] += share * total;
      }
    }
  }
}

/** Adds one person's score, which for a term ab is y_a y_b - G_ab, where y holds u' K (x - mu). */
function addScore(
  score: Float64Array,
  { starts, left, right, weights }: Derivatives,
  g: Float64Array,
  y: Float64Array,
  weight: number,
): void {
  for (let k = 0, term = 0; k < score.length; k++) {
    for (; term < starts[k + 1]; term++)
      score[k] += weight * weights[term] * (y[left[term]] * y[right[term]] - g[left[term] * y.length + right[term]]);
  }
}

/** Gives the errors of any stretch of the parameters, in the order of `Derivatives`. The means are orthogonal to them. */
export function laggedErrors(
  { answers, point }: LaggedFit,
  { onProgress, signal }: JobOptions,
): (start: number, length: number) => Errors {
  const { within, model } = impliedBy(point, answers);
  const { size: width, precision, mean } = model;
  const derivatives = covarianceDerivatives(point, answers, within);
  const { basis, starts, left, fold } = derivatives;
  const count = starts.length - 1;
  const most = Math.max(PATTERNS.fewest, (2 * PATTERNS.mostWork) / left.length ** 2);
  const groups = poolPatterns(findPatterns(answers.values, width), most);
  const pulled = multiply(basis, asMatrix(precision, width));
  const information = new Float64Array(count * count);
  const rows = Math.min(answers.people, MOST_ROWS);
  const scores = new Float64Array(rows * count);
  groups.forEach((people, done) => {
    signal?.throwIfAborted();
    onProgress?.({ stage: 'Testing lags', done, total: groups.length + 1 });
    const own = selectAnswers(answers, people);
    // With gaps, K (Sigma - their uncertainty) K takes the place of K.
    const seen = gapUncertainty(own, model).map((hidden, at) => model.covariance[at] - hidden);
    const g = multiplyTransposed(multiply(pulled, asMatrix(seen, width)), pulled).values;
    addInformation(information, derivatives, g, effectiveSize(own));
    const { values } = multiplyTransposed(asMatrix(impute(own, model).values, width), pulled, { origin: mean });
    people.forEach((person, at) => {
      const score = scores.subarray((person % rows) * count, ((person % rows) + 1) * count);
      addScore(
        score,
        derivatives,
        g,
        values.subarray(at * basis.count, (at + 1) * basis.count),
        own.weights?.[at] ?? 1,
      );
    });
  });
  const folded = fold(transpose(fold(asMatrix(mirrorLower(information, count), count))));
  const free = folded.count;
  const covariance = asMatrix(choleskyInverse(factorise(folded.values, free), free), free);
  const folds = single(fold(asMatrix(scores, count)));
  onProgress?.({ stage: 'Testing lags', done: groups.length + 1, total: groups.length + 1 });
  return (start, length) => {
    const own = sliceRows(covariance, start, start + length);
    return { covariance: columnsOf(own, start, start + length), influence: multiplyTransposed(folds, single(own)) };
  };
}
