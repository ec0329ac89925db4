// A normal posterior of a vector is one row: its `size` means, then the lower triangle of its second moments.
import { choleskyInPlace, choleskyInverse, choleskySolve, type Matrix } from '@beliefspace/stats';

const { max, sqrt, PI } = Math;

/** What votes say about a vector x, as the likelihood exp(pull . x - x' information x / 2). */
export interface Evidence {
  pull: Float64Array;
  information: Float64Array;
}

interface Prior {
  mean: number;
  variance: number;
}

export const widthOf = (size: number): number => size + ((size * (size + 1)) >> 1);

export const momentAt = (size: number, i: number, j: number): number =>
  size + (j > i ? ((j * (j + 1)) >> 1) + i : ((i * (i + 1)) >> 1) + j);

export const rowAt = ({ values, dimensions }: Matrix<Float64Array>, i: number): Float64Array =>
  values.subarray(i * dimensions, (i + 1) * dimensions);

/** The covariance of entries i and j of a row's vector. */
export const covarianceAt = (row: Float64Array, size: number, i: number, j: number): number =>
  row[momentAt(size, i, j)] - row[i] * row[j];

/** Averaged over a normal error of this variance, logistic(z) is close to logistic(z times this) (MacKay 1992). */
export const attenuation = (variance: number): number => 1 / sqrt(1 + (PI / 8) * max(variance, 0));

/** A person's row with the moments off the diagonal doubled, so that its dot product with a statement's is E[(u . v)^2]. */
export function doubled(
  person: Float64Array,
  size: number,
  row: Float64Array = new Float64Array(person.length),
): Float64Array {
  row.set(person);
  for (let i = 1, at = size + 1; i < size; i++, at++) for (let j = 0; j < i; j++) row[at++] *= 2;
  return row;
}

/**
 * Updates posteriors from `sums`, the weighted sums of the other side's rows. From `first` = 1 on, the first entry is
 * fixed at 1. Its arrays serve every update, as making them anew takes longer than the arithmetic.
 */
export class Updater {
  /** That of the last update. */
  readonly evidence: Evidence;
  private readonly free: number;
  private readonly factor: Float64Array;
  private readonly covariance: Float64Array;
  private readonly means: Float64Array;

  constructor(
    private readonly size: number,
    private readonly first: 0 | 1,
  ) {
    const free = size - first;
    this.free = free;
    this.evidence = { pull: new Float64Array(free), information: new Float64Array(free * free) };
    this.factor = new Float64Array(free * free);
    this.covariance = new Float64Array(free * free);
    this.means = new Float64Array(free);
  }

  /** Writes to `row` the posterior under independent normal priors, which are standard unless given. */
  update(row: Float64Array, sums: Float64Array, prior?: readonly Prior[]): void {
    const { size, first, free, factor, covariance, means } = this;
    const { pull, information } = this.evidence;
    for (let i = 0; i < free; i++) {
      pull[i] = sums[i + first] - first * sums[momentAt(size, i + first, 0)];
      for (let j = 0; j < free; j++)
        factor[i * free + j] = information[i * free + j] = sums[momentAt(size, i + first, j + first)];
      factor[i * free + i] += prior ? 1 / prior[i].variance : 1;
      means[i] = pull[i] + (prior ? prior[i].mean / prior[i].variance : 0);
    }
    choleskyInPlace(factor, free);
    choleskySolve(factor, free, means);
    choleskyInverse(factor, free, covariance);
    row[0] = 1;
    row.set(means, first);
    for (let i = 0, at = size; i < size; i++) {
      for (let j = 0; j <= i; j++)
        row[at++] = row[i] * row[j] + (j < first ? 0 : covariance[(i - first) * free + j - first]);
    }
  }
}
