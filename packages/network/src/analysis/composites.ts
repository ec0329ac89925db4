import type { Item } from '@beliefspace/core';
import {
  chiSquareTail,
  cholesky,
  choleskyInverse,
  columnMoments,
  correlationMatrix,
  range,
  sum,
} from '@beliefspace/stats';
import { type Answers, centreAnswers, countAnswered } from './answers.js';

/** An item that is a sum or mean of the items in `parts`. */
interface Composite {
  item: number;
  parts: number[];
}

/** No answer to a question of its own follows from the others up to this share of its variance. */
const LEAST_OWN_VARIANCE = 0.03;

/** The correlations' inverse, with a ridge that keeps it finite. Its diagonal is 1 / an item's share of own variance. */
function regress(table: Float64Array, size: number) {
  const { covariance, count } = columnMoments(table, size);
  const ridged = correlationMatrix(covariance, size).map((value, at) => (at % (size + 1) ? value || 0 : 1 + 1e-6));
  const factor = cholesky(ridged, size);
  if (!factor) return null;
  const inverse = choleskyInverse(factor, size);
  // A sum varies more than its parts, so of the items that depend on each other it comes first.
  const order = Array.from(range(size)).sort((a, b) => inverse[b * (size + 1)] - inverse[a * (size + 1)]);
  const slopesOf = (item: number): number[] =>
    Array.from(range(size), (i) =>
      i === item ? 0 : -inverse[item * size + i] / Math.sqrt(covariance[i * (size + 1)]) || 0,
    );
  return { count, order, slopesOf, ownVariance: (item: number): number => 1 / inverse[item * (size + 1)] };
}

/** The items whose slopes reach a share of the largest. */
function mainParts(slopes: number[], share: number): number[] {
  const least = share * Math.max(...slopes.map(Math.abs));
  return slopes.flatMap((slope, item) => (Math.abs(slope) > least ? [item] : []));
}

/** A score of any weights, such as a factor score. It shows in the rows without gaps. */
function weightedScore({ values, size }: Answers): Composite | undefined {
  const complete = Array.from(range(values.length / size)).filter(
    (row) => countAnswered(values.subarray(row * size, (row + 1) * size)) === size,
  );
  const table = new Float64Array(complete.length * size);
  for (const [at, row] of complete.entries()) table.set(values.subarray(row * size, (row + 1) * size), at * size);
  const fit = complete.length > size && regress(table, size);
  if (!fit) return undefined;
  const [item] = fit.order;
  const parts = mainParts(fit.slopesOf(item), 0.2);
  // With few people to spare, a regression explains most of anything.
  const chance = 1 - chiSquareTail((fit.count * fit.ownVariance(item)) / LEAST_OWN_VARIANCE, fit.count - size);
  return chance < 1e-4 && parts.length > 1 ? { item, parts } : undefined;
}

/** Whether an item is, but for its rounding and a hundredth of the rows, the mean or the sum of the parts that were answered. */
function followsRule(
  { values, size }: Answers,
  scales: readonly Item[],
  { item, parts }: Composite,
  slopes: number[],
): boolean {
  const recorded = (at: number, sign: number): number => {
    const [low, high] = scales[at % size].range;
    return (low + high + sign * values[at] * (high - low)) / 2;
  };
  const {
    range: [low, high],
    levels,
    reversed,
  } = scales[item];
  const own = reversed ? -1 : 1;
  const slack = Math.min((high - low) / (levels - 1), 1) / 2 + 1e-9;
  const rows = values.length / size;
  const misses = { mean: 0, sum: 0, rows: 0 };
  for (let at = 0; at < values.length && Math.min(misses.mean, misses.sum) <= rows / 100; at += size) {
    const given = parts.filter((part) => !Number.isNaN(values[at + part]));
    if (given.length === 0 || Number.isNaN(values[at + item])) continue;
    const total = sum(given.map((part) => recorded(at + part, own * Math.sign(slopes[part]))));
    misses.rows++;
    misses.mean += Number(Math.abs(recorded(at + item, own) - total / given.length) > slack);
    misses.sum += Number(Math.abs(recorded(at + item, own) - total) > slack);
  }
  return misses.rows >= 30 && Math.min(misses.mean, misses.sum) <= misses.rows / 100;
}

/** A mean or sum that gaps, or rounding to whole numbers, hide from a regression. */
function roundedScore(answers: Answers, scales: readonly Item[]): Composite | undefined {
  const fit = regress(
    centreAnswers(answers).values.map((value) => value || 0),
    answers.size,
  );
  return fit?.order
    .filter((item) => scales[item].levels > 3 && fit.ownVariance(item) < 0.5)
    .map((item) => ({ item, parts: mainParts(fit.slopesOf(item), 0.4) }))
    .find((found) => found.parts.length > 2 && followsRule(answers, scales, found, fit.slopesOf(found.item)));
}

/** An item that nearly is a sum or mean of others. Given it, they would all seem to oppose each other. */
export function findComposite(answers: Answers, scales: readonly Item[]): Composite | undefined {
  return weightedScore(answers) ?? roundedScore(answers, scales);
}
