import { indexRows, type Votes, voteColumns } from '@beliefspace/core';
import { choleskyInPlace, choleskyInverse, choleskySolve, type Matrix, mean, type Random } from '@beliefspace/stats';
import { startingPositions } from './start.js';

/**
 * A logistic factor model, P(agree) = logistic(u . v), with a normal posterior for each person's u and each statement's
 * v. The first entry of u is 1, so that of v is the statement's appeal. A row of a matrix holds the `size` means, then
 * the lower triangle of the second moments.
 */
export interface FactorModel {
  size: number;
  statements: Matrix<Float64Array>;
}

/** Some votes of one person. */
export interface Ballot {
  statement: ArrayLike<number>;
  stance: ArrayLike<number>;
}

/** What votes say about a vector x, as the likelihood exp(pull . x - x' information x / 2). */
export interface Evidence {
  pull: Float64Array;
  information: Float64Array;
}

const widthOf = (size: number): number => size + (size * (size + 1)) / 2;
const momentAt = (size: number, i: number, j: number): number =>
  j > i ? momentAt(size, j, i) : size + (i * (i + 1)) / 2 + j;
export const rowAt = ({ values, dimensions }: Matrix<Float64Array>, i: number): Float64Array =>
  values.subarray(i * dimensions, (i + 1) * dimensions);

/** Averaged over a normal error of this variance, logistic(z) is close to logistic(z times this) (MacKay 1992). */
export const attenuation = (variance: number): number => 1 / Math.sqrt(1 + (Math.PI / 8) * Math.max(variance, 0));

/** A person's row with the moments off the diagonal doubled, so that its dot product with a statement's is E[(u . v)^2]. */
export function doubled(person: Float64Array, size: number): Float64Array {
  const row = person.slice();
  for (let i = 1, at = size + 1; i < size; i++, at++) for (let j = 0; j < i; j++) row[at++] *= 2;
  return row;
}

/** Adds each vote's terms of a Newton step to `sums`: to its statement's row, or else all to the person's one row. */
function addVotes(
  { size, statements }: FactorModel,
  person: Float64Array,
  { statement, stance }: Ballot,
  sums: Float64Array,
  toStatements: boolean,
): void {
  const { values, dimensions: width } = statements;
  const own = doubled(person, size);
  const source = toStatements ? person : values;
  for (let vote = 0; vote < statement.length; vote++) {
    const row = statement[vote] * width;
    let logit = 0;
    let square = 0;
    for (let i = 0; i < size; i++) logit += own[i] * values[row + i];
    for (let i = size; i < width; i++) square += own[i] * values[row + i];
    const shrink = attenuation(square - logit * logit);
    const p = 1 / (1 + Math.exp(-shrink * logit));
    const weight = shrink * p * (1 - p);
    const response = (stance[vote] > 0 ? 1 : 0) - p + weight * logit;
    const to = toStatements ? row : 0;
    const from = row - to;
    for (let i = 0; i < size; i++) sums[to + i] += response * source[from + i];
    for (let i = size; i < width; i++) sums[to + i] += weight * source[from + i];
  }
}

/** The evidence on all entries or, from `first` = 1 on, on those beside a first entry of 1. */
function evidenceOf(sums: Float64Array, size: number, first: 0 | 1): Evidence {
  const free = size - first;
  const [pull, information] = [new Float64Array(free), new Float64Array(free * free)];
  for (let i = 0; i < free; i++) {
    pull[i] = sums[i + first] - first * sums[momentAt(size, i + first, 0)];
    for (let j = 0; j < free; j++) information[i * free + j] = sums[momentAt(size, i + first, j + first)];
  }
  return { pull, information };
}

/** Writes to `row` the posterior under independent normal priors, of mean 0 and variance 1 unless given. */
function update(
  row: Float64Array,
  size: number,
  { pull, information }: Evidence,
  prior?: { mean: number; variance: number }[],
): void {
  const [free, first] = [pull.length, size - pull.length];
  const factor = information.slice();
  const means = row.subarray(first, size);
  for (let i = 0; i < free; i++) {
    factor[i * free + i] += prior ? 1 / prior[i].variance : 1;
    means[i] = pull[i] + (prior ? prior[i].mean / prior[i].variance : 0);
  }
  choleskyInPlace(factor, free);
  choleskySolve(factor, free, means);
  const covariance = choleskyInverse(factor, free);
  if (first) row[0] = 1;
  for (let i = 0, at = size; i < size; i++) {
    for (let j = 0; j <= i; j++)
      row[at++] = row[i] * row[j] + (j < first ? 0 : covariance[(i - first) * free + j - first]);
  }
}

/** Moves a person's row by one step towards their posterior, and returns the evidence that it rests on. */
export function stepPerson(model: FactorModel, person: Float64Array, ballot: Ballot): Evidence {
  const sums = new Float64Array(person.length);
  addVotes(model, person, ballot, sums, false);
  const evidence = evidenceOf(sums, model.size, 1);
  update(person, model.size, evidence);
  return evidence;
}

/** The row of someone who has not voted. */
export function blankPerson(size: number): Float64Array {
  const row = new Float64Array(widthOf(size));
  update(row, size, evidenceOf(row, size, 1));
  return row;
}

/** The covariance of entries i and j of a row's vector. */
export const covarianceAt = (row: Float64Array, size: number, i: number, j: number): number =>
  row[momentAt(size, i, j)] - row[i] * row[j];

export function ballotsOf(votes: Votes): Ballot[] {
  const columns = voteColumns(votes);
  const { starts, rows } = indexRows(columns.person, votes.people.length);
  const statement = rows.map((row) => columns.statement[row]);
  const stance = new Int8Array(rows.length).map((_, i) => columns.stance[rows[i]]);
  return votes.people.map((_, i) => ({
    statement: statement.subarray(starts[i], starts[i + 1]),
    stance: stance.subarray(starts[i], starts[i + 1]),
  }));
}

const STARTING_PRECISION = 2.3;

/**
 * Fits the model by variational Bayes. The statements' prior is estimated for each factor, which shrinks a factor that the
 * votes do not support to nothing. `shares` has each statement's smoothed share who agree.
 */
export function fitFactors(
  ballots: readonly Ballot[],
  shares: Float64Array,
  factors: number,
  rounds: number,
  random: Random,
) {
  const size = factors + 1;
  const width = widthOf(size);
  const table = (count: number) => ({ count, dimensions: width, values: new Float64Array(count * width) });
  const [people, statements, sums] = [table(ballots.length), table(shares.length), table(shares.length)];
  const model: FactorModel = { size, statements };
  const start = startingPositions(ballots, shares, factors, random);
  const information = new Float64Array(factors * factors).map((_, at) => (at % size ? 0 : STARTING_PRECISION));
  for (let i = 0; i < people.count; i++)
    update(rowAt(people, i), size, { information, pull: rowAt(start, i).map((x) => STARTING_PRECISION * x) });
  shares.forEach((share, s) => {
    const appeal = Math.log(share / (1 - share));
    statements.values[s * width] = appeal;
    statements.values[s * width + size] = appeal ** 2;
  });
  let prior = Array.from({ length: size }, (_, i) => ({ mean: 0, variance: i ? 1 : 2.5 }));
  for (let round = 0; round < rounds; round++) {
    sums.values.fill(0);
    for (const [i, ballot] of ballots.entries()) addVotes(model, rowAt(people, i), ballot, sums.values, true);
    for (let s = 0; s < statements.count; s++)
      update(rowAt(statements, s), size, evidenceOf(rowAt(sums, s), size, 0), prior);
    const average = (column: number): number => mean(shares.map((_, s) => statements.values[s * width + column]));
    prior = prior.map((_, i) => ({
      mean: average(i),
      variance: Math.max(average(momentAt(size, i, i)) - average(i) ** 2, 1e-4),
    }));
    for (const [i, ballot] of ballots.entries()) stepPerson(model, rowAt(people, i), ballot);
  }
  return { model, people };
}
