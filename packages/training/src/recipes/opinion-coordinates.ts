import { type Votes, voteColumns } from '@beliefspace/core';
import { traitsAt, type VoteModel } from '@beliefspace/dissonance';
import { dot } from '@beliefspace/geometry';
import { choleskyInPlace, choleskyInverse, crossProducts, forwardSolve, mean } from '@beliefspace/stats';

/** Each row of traits as (bias, 1, factors) or, `swapped`, as (1, bias, factors): their product is the log-odds. */
function extend(traits: Float64Array, size: number, swapped: boolean): Float64Array {
  const rows = new Float64Array((traits.length / size) * (size + 1));
  for (let row = 0; row < traits.length / size; row++) {
    const [bias, ...factors] = traitsAt(traits, size, row);
    rows.set([...(swapped ? [1, bias] : [bias, 1]), ...factors], row * (size + 1));
  }
  return rows;
}

/** The mean over votes of x x', where x is the vote's row, kept positive definite. */
function secondMoment(rows: Float64Array, size: number, rowOfVote: Int32Array): Float64Array {
  const shares = new Float64Array(rows.length / size);
  for (const row of rowOfVote) shares[row] += 1 / rowOfVote.length;
  return crossProducts(rows, size, shares).map((value, at) => value + (at % (size + 1) ? 0 : 1e-4));
}

/**
 * Coordinates h for each statement such that, with its beliefs at +h and -h, the mean of a person's beliefs lies
 * nearer to the stance that the vote model expects. Their root mean square length over votes is 1.
 *
 * With log-odds w . z, a person's mean of (stance z) is about proportional to Z w, where Z = E[z z']. Estimating w from
 * it, under a prior of second moment W = E[w w'], gives log-odds in proportion to mean(stance z)' (Z + W^-1)^-1 z. That
 * is mean(stance h) . h for h = L^-1 z, where L L' = Z + W^-1.
 */
export function opinionCoordinates(votes: Votes, model: VoteModel): Float64Array[] {
  const { person, statement } = voteColumns(votes);
  const size = model.size + 1;
  const statements = extend(model.statements, model.size, false);
  const prior = secondMoment(extend(model.people, model.size, true), size, person);
  choleskyInPlace(prior, size);
  const precision = choleskyInverse(prior, size);
  const factor = secondMoment(statements, size, statement).map((value, at) => value + precision[at]);
  choleskyInPlace(factor, size);
  const coordinates = votes.statements.map((_, index) => forwardSolve(factor, size, traitsAt(statements, size, index)));
  const length = Math.sqrt(mean(Float64Array.from(statement, (index) => dot(coordinates[index], coordinates[index]))));
  return coordinates.map((row) => row.map((value) => value / length));
}
