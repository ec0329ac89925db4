import {
  type BeliefPair,
  beliefPair,
  createVectors,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
  votedBeliefs,
} from '@beliefspace/core';
import { historyLengths } from '@beliefspace/geometry';
import { addScaled, asMatrix, clamp, columnMoments, dot, multiply, sigmoid, symmetricPower } from '@beliefspace/stats';
import { onlyReading, type Reading, readingsLogit } from '../vote-model/readings.js';
import { type Traits, traitsAt } from '../vote-model/traits.js';
import type { VoteModel } from '../vote-model/vote-model.js';
import { type Frame, normalise, removeAxes } from './frame.js';

// Where beliefs must lie for the mean of a person's beliefs to be nearer to the stance that the vote model expects.
//
// A statement has z = (1, its factors), the stance e that is expected of anyone, and a unit topic t off the axes. Its
// belief of stance s lies at (s - e) T z on the axes, so a person lies there at T m, where m is their mean (s - e) z.
// They are then nearer to agreeing by 4 m' T T z in squared distance, plus a constant. The log-odds are w . z plus a
// constant, for traits w, so T T is the symmetric matrix that gives m the covariance of w. Off the axes the belief
// lies at (1 + s b) t, and b sets the first constant to the second. All lengths are in the frame's unit.
//
// The terms in e and b are large and nearly cancel, which an encoder cannot learn. So it is taught a balanced layout, with
// e = 0 and b = 0, where a small shift of the midpoint along T z sets the constant.

export interface Layout extends Frame {
  /** T, a row per axis. */
  transform: number[][];
  /** A quarter of the difference in squared distance, per unit of log-odds. */
  slope: number;
  /** The means and variances of the traits of whoever cast a random vote. */
  voter: Traits;
  /** The mean of all voted beliefs, from the centre. */
  average: Float32Array;
  balanced?: boolean;
}

/**
 * The root mean square of T z, for the shortest and the longest histories. In a mean of few beliefs the topics do not
 * cancel, so opinion needs more room. So it does where it must stand out from an encoder's errors.
 */
const OPINION_LENGTH = { shortest: 1.8, longest: 0.625, longestBalanced: 1 };
const [SHORTEST_HISTORY, LONGEST_HISTORY] = [5, 30];
/** A topic nearer to the centre than this has no direction worth keeping. */
const LEAST_TOPIC = 0.1;
/** Keeps the covariances positive definite where a factor has shrunk away. */
const JITTER = 1e-4;

function expectedStance({ voter, balanced }: Pick<Layout, 'voter' | 'balanced'>, readings: readonly Reading[]): number {
  return balanced ? 0 : 2 * sigmoid(readingsLogit(voter, readings)) - 1;
}

/** z, over all readings. */
function loadingsOf(readings: readonly Reading[]): Float64Array {
  const loadings = new Float64Array(readings[0].traits.length / 2);
  for (const { weight, sign, traits } of readings) {
    addScaled(loadings, [1, ...traits.subarray(1, loadings.length)], weight * sign);
  }
  return loadings;
}

/** The two beliefs about a statement. Of the `given` ones, only the direction of their midpoint off the axes is kept. */
export function placeBeliefs(layout: Layout, given: BeliefPair, readings: readonly Reading[]): BeliefPair {
  const { centre, unit, axes, transform, slope, voter, average } = layout;
  const offset = centre.map((middle, i) => ((given.agree[i] + given.disagree[i]) / 2 - middle) / unit);
  const topic = normalise(removeAxes(offset, axes), LEAST_TOPIC);
  const loadings = loadingsOf(readings);
  const opinion = new Float32Array(centre.length);
  for (const [i, axis] of axes.entries()) addScaled(opinion, axis, dot(transform[i], loadings));
  const expected = expectedStance(layout, readings);
  const size = loadings.length;
  const logit = readings.reduce(
    (total, { weight, sign, traits }) =>
      total + weight * sign * (voter[0] + traits[0] + dot(voter.subarray(1, size), traits.subarray(1, size))),
    0,
  );
  const surplus = dot(average, opinion) + expected * dot(opinion, opinion) - slope * logit;
  const [shift, tilt] = layout.balanced
    ? [surplus / dot(opinion, opinion), 0]
    : [-expected, surplus / Math.max(1 - dot(average, topic), LEAST_TOPIC)];
  const [agree, disagree] = [1, -1].map((stance) =>
    centre.map((middle, i) => middle + unit * ((stance + shift) * opinion[i] + (1 + stance * tilt) * topic[i])),
  );
  return { agree, disagree };
}

function placeAll(layout: Layout, given: Vectors, { statements, size }: VoteModel): Vectors {
  const beliefs = createVectors(given.count, given.dimensions);
  for (let row = 0; row < given.count / 2; row++) {
    const placed = placeBeliefs(layout, beliefPair(given, row), onlyReading(traitsAt(statements, size, row)));
    beliefPair(beliefs, row).agree.set(placed.agree);
    beliefPair(beliefs, row).disagree.set(placed.disagree);
  }
  return beliefs;
}

/** The symmetric A for which A `from` A = `to`. */
function transport(from: Float64Array, to: Float64Array, size: number): Float64Array {
  const steady = (matrix: Float64Array) => matrix.map((value, at) => (at % (size + 1) ? value : value + JITTER));
  const between = (power: number, middle: Float64Array): Float64Array => {
    const side = symmetricPower(steady(from), size, power);
    return multiply(multiply(side, asMatrix(middle, size)), side).values;
  };
  return between(-0.5, symmetricPower(between(0.5, steady(to)), size, 0.5).values);
}

function fitOpinion(
  votes: Votes,
  { size, people, statements }: VoteModel,
  balanced?: boolean,
): Pick<Layout, 'transform' | 'slope' | 'voter'> {
  const { person, statement, stance } = voteColumns(votes);
  const lengths = historyLengths(votes);
  const rowOf = (table: Float64Array, row: number): Float64Array => table.subarray(row * size, (row + 1) * size);
  const traits = new Float64Array(lengths.length * size);
  for (const row of lengths.keys()) rowOf(traits, row).set(traitsAt(people, size, row).subarray(0, size));
  const { mean, covariance } = columnMoments(traits, size, lengths);
  const voter = Float64Array.of(...mean, ...mean.map((_, k) => covariance[k * (size + 1)]));
  const readings = votes.statements.map((_, row) => onlyReading(traitsAt(statements, size, row)));
  const loadings = readings.map(loadingsOf);
  const expected = readings.map((own) => expectedStance({ voter, balanced }, own));
  const residuals = new Float64Array(traits.length);
  for (const [row, who] of person.entries()) {
    addScaled(rowOf(residuals, who), loadings[statement[row]], (stance[row] - expected[statement[row]]) / lengths[who]);
  }
  // Long histories have the least noise, and cast most of the votes.
  const weights = Float64Array.from(lengths, (length) => length ** 2);
  const [from, to] = [residuals, traits].map((table) => columnMoments(table, size, weights).covariance);
  const root = symmetricPower(transport(from, to, size), size, 0.5);
  const opinions = multiply(asMatrix(Float64Array.from(loadings.flatMap((row) => [...row])), size), root).values;
  const places = multiply(asMatrix(residuals, size), root).values;
  for (const row of lengths.keys()) addScaled(rowOf(traits, row), mean, -1);
  let [squares, products, spread] = [0, 0, 0];
  for (const [row, who] of person.entries()) {
    const opinion = rowOf(opinions, statement[row]);
    const logit = dot(rowOf(traits, who), loadings[statement[row]]);
    squares += dot(opinion, opinion) / person.length;
    products += logit * dot(rowOf(places, who), opinion);
    spread += logit * logit;
  }
  const history = clamp(person.length / new Set(person).size, SHORTEST_HISTORY, LONGEST_HISTORY);
  const brevity = Math.log(LONGEST_HISTORY / history) / Math.log(LONGEST_HISTORY / SHORTEST_HISTORY);
  const longest = balanced ? OPINION_LENGTH.longestBalanced : OPINION_LENGTH.longest;
  const scale = (longest * (OPINION_LENGTH.shortest / longest) ** brevity) / Math.sqrt(squares);
  return {
    transform: Array.from({ length: size }, (_, i) => Array.from(rowOf(root.values, i), (value) => scale * value)),
    slope: scale ** 2 * (products > 0 ? products / spread : 1),
    voter,
  };
}

/** Places every statement's beliefs by its traits. `given` has two vectors per statement, which supply the topics. */
export function layOut(
  votes: Votes,
  model: VoteModel,
  given: Vectors,
  frame: Frame & Pick<Layout, 'balanced'>,
): { layout: Layout; beliefs: Vectors } {
  const { centre, unit, axes, balanced } = frame;
  const first = {
    centre,
    unit,
    axes,
    balanced,
    ...fitOpinion(votes, model, balanced),
    average: new Float32Array(centre.length),
  };
  const rough = placeAll(first, given, model);
  const shares = new Float64Array(given.count);
  for (const belief of votedBeliefs(votes)) shares[belief] += 1 / votes.table.numRows;
  const average = centre.map((middle) => -middle / unit);
  for (const [belief, share] of shares.entries()) addScaled(average, vectorAt(rough, belief), share / unit);
  const layout = { ...first, average };
  return { layout, beliefs: placeAll(layout, given, model) };
}
