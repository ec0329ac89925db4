import { addRows, dotAt, type Matrix, mean, type Random } from '@beliefspace/stats';
import type { Ballot } from './ballots.js';
import { attenuation, doubled, type Evidence, momentAt, rowAt, Updater, widthOf } from './posterior.js';
import { startingPositions } from './start.js';

const { exp } = Math;

/**
 * A logistic factor model, P(agree) = logistic(u . v), with a normal posterior for each person's u and each statement's
 * v. The first entry of u is 1, so that of v is the statement's appeal.
 */
export interface FactorModel {
  size: number;
  statements: Matrix<Float64Array>;
}

/** Takes ballots of at most `longest` votes in turn, each vote as a weighted observation of its log-odds. */
export class BallotReader {
  private count = 0;
  /** For each vote: where its statement's row starts, its weight, and its working response times that weight. */
  private readonly rows: Int32Array;
  private readonly weights: Float64Array;
  private readonly responses: Float64Array;
  private readonly own: Float64Array;
  private readonly sums: Float64Array;
  private readonly views: Record<'means' | 'moments' | 'statementMoments', Float64Array>;
  private readonly updater: Updater;

  constructor(
    private readonly model: FactorModel,
    longest: number,
  ) {
    const { size, statements } = model;
    // `addRows` needs three spare entries.
    this.rows = new Int32Array(longest + 3);
    this.weights = new Float64Array(longest + 3);
    this.responses = new Float64Array(longest + 3);
    this.own = new Float64Array(statements.dimensions);
    this.sums = new Float64Array(statements.dimensions);
    this.views = {
      means: this.sums.subarray(0, size),
      moments: this.sums.subarray(size),
      statementMoments: statements.values.subarray(size),
    };
    this.updater = new Updater(size, 1);
  }

  /** Linearises the likelihood of a ballot at its voter's present row, as iteratively reweighted least squares does. */
  read(person: Float64Array, { statement, stance }: Ballot): this {
    const { rows, weights, responses } = this;
    const { size, statements } = this.model;
    const { values, dimensions: width } = statements;
    const own = doubled(person, size, this.own);
    this.count = statement.length;
    for (let vote = 0; vote < statement.length; vote++) {
      const row = statement[vote] * width;
      const logit = dotAt(own, 0, values, row, size);
      const shrink = attenuation(dotAt(own, size, values, row + size, width - size) - logit * logit);
      const p = 1 / (1 + exp(-shrink * logit));
      rows[vote] = row;
      weights[vote] = shrink * p * (1 - p);
      responses[vote] = ((stance[vote] + 1) >> 1) - p + weights[vote] * logit;
    }
    return this;
  }

  /** Moves the voter's row by one Newton step. The evidence that it rests on is overwritten by the next. */
  move(person: Float64Array): Evidence {
    const { rows, count, sums, views } = this;
    sums.fill(0);
    addRows(views.means, this.model.statements.values, rows, this.responses, count);
    addRows(views.moments, views.statementMoments, rows, this.weights, count);
    this.updater.update(person, sums);
    return this.updater.evidence;
  }

  /** Adds what the ballot says about each of its statements to that statement's row of `sums`. */
  addTo(sums: Float64Array, person: Float64Array): void {
    const { rows, weights, responses, count } = this;
    const { size } = this.model;
    for (let vote = 0; vote < count; vote++) {
      const row = rows[vote];
      const response = responses[vote];
      const weight = weights[vote];
      for (let i = 0; i < size; i++) sums[row + i] += response * person[i];
      for (let i = size; i < person.length; i++) sums[row + i] += weight * person[i];
    }
  }
}

/** A person's row with these means beside the first entry, and this variance in each. */
export function personAt(row: Float64Array, means: Float64Array, variance: number): Float64Array {
  const size = means.length + 1;
  row[0] = 1;
  row.set(means, 1);
  for (let i = 0; i < size; i++)
    for (let j = 0; j <= i; j++) row[momentAt(size, i, j)] = row[i] * row[j] + (i && i === j ? variance : 0);
  return row;
}

/** The share of people's variance that their principal components are taken to leave open. */
const STARTING_VARIANCE = 0.3;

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
  const [rows, statements, sums] = [table(ballots.length), table(shares.length), table(shares.length)];
  const model: FactorModel = { size, statements };
  const start = startingPositions(ballots, shares, factors, random);
  start.values = start.values.map((value) => (1 - STARTING_VARIANCE) * value);
  const people = ballots.map((_, i) => personAt(rowAt(rows, i), rowAt(start, i), STARTING_VARIANCE));
  shares.forEach((share, s) => {
    const appeal = Math.log(share / (1 - share));
    statements.values[s * width] = appeal;
    statements.values[s * width + size] = appeal ** 2;
  });
  const reader = new BallotReader(
    model,
    ballots.reduce((most, { stance }) => Math.max(most, stance.length), 0),
  );
  const updater = new Updater(size, 0);
  let prior = Array.from({ length: size }, (_, i) => ({ mean: 0, variance: i ? 1 : 2.5 }));
  for (let round = 0; round < rounds; round++) {
    sums.values.fill(0);
    people.forEach((person, i) => {
      reader.read(person, ballots[i]);
      // At first the statements have no loadings, and would pull everyone to the centre.
      if (round) reader.move(person);
      reader.addTo(sums.values, person);
    });
    for (let s = 0; s < statements.count; s++) updater.update(rowAt(statements, s), rowAt(sums, s), prior);
    const average = (column: number): number => mean(shares.map((_, s) => statements.values[s * width + column]));
    prior = prior.map((_, i) => ({
      mean: average(i),
      variance: Math.max(average(momentAt(size, i, i)) - average(i) ** 2, 1e-4),
    }));
  }
  return { model, people, reader };
}
