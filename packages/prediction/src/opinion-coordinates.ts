import { beliefPair, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { dot } from '@beliefspace/geometry';
import { choleskyInPlace, clamp, crossProducts, forwardSolve, mean, sigmoid } from '@beliefspace/stats';
import { traitsAt } from './vote-model/traits.js';
import { traitsFromText, type VoteModel, voteLogits } from './vote-model/vote-model.js';

/** A mean cannot weigh a long history more than a short one, so the coordinates suit the usual one, within these bounds. */
const [SHORTEST_HISTORY, LONGEST_HISTORY] = [5, 30];
/**
 * The weight of a statement's own factors, beside what its text suggests. The encoder places new statements as boldly
 * as it was taught to place the others, though their text says less than votes do.
 */
const OWN_SHARE = 0.5;
/** A mean of stances varies less between people than their log-odds do, so the offsets shrink to match. */
const OFFSET_SHARE = 0.8;

/** Statement s has its beliefs at `offsets[s]` on the first opinion axis, plus or minus `arms[s]`. */
export interface OpinionCoordinates {
  arms: Float64Array[];
  offsets: number[];
  /** The direction among the untuned vectors in which the offsets grow. */
  offsetDirection: number[];
}

/**
 * Coordinates such that the mean of a person's beliefs lies nearer to the stance that the vote model expects. The arms'
 * root mean square length over votes is 1 for long histories. In a mean of few beliefs the topics do not cancel, so
 * for shorter ones the arms grow. The square root would make up for that in full, but costs too much general similarity.
 *
 * The log-odds are c + w . z, with c the statement's bias, z = (1, its factors) and w the person's traits. One Newton
 * step from n votes gives w = G^-1 mean((stance - expected) z), where G = 2 (E[p (1 - p)] E[z z'] + prior / n). With
 * L L' = G, arms h = L^-1 z make that a mean of beliefs. A person at u is nearer to agreeing by 4 (u - midpoint) . h in
 * squared distance, and the first coordinate of h is always 1 / L_11, so an offset of -c L_11 adds c.
 *
 * The offsets take c from the text alone. An encoder that learns each statement's own c misjudges new statements badly.
 */
export function opinionCoordinates(votes: Votes, model: VoteModel, untuned: Vectors): OpinionCoordinates {
  const columns = voteColumns(votes);
  const { size } = model;
  const usualHistory = columns.person.length / new Set(columns.person).size;
  const history = clamp(usualHistory, SHORTEST_HISTORY, LONGEST_HISTORY);
  const suggested = votes.statements.map((_, index) => traitsFromText(model, beliefPair(untuned, index)));
  const rows = new Float64Array(votes.statements.length * size);
  const rowOf = (index: number): Float64Array => rows.subarray(index * size, (index + 1) * size);
  for (const index of votes.statements.keys()) {
    const own = traitsAt(model.statements, size, index);
    rowOf(index).set(rowOf(index).map((_, k) => (k ? OWN_SHARE * own[k] + (1 - OWN_SHARE) * suggested[index][k] : 1)));
  }
  const shares = new Float64Array(votes.statements.length);
  for (const statement of columns.statement) shares[statement] += 1 / columns.statement.length;
  const information = mean(voteLogits(model, columns).map((logit) => sigmoid(logit) * sigmoid(-logit)));
  const factor = crossProducts(rows, size, shares).map((value, at) => {
    const prior = at % (size + 1) ? 0 : model.personPrecisions[at % size];
    return 2 * (information * value + prior / history);
  });
  choleskyInPlace(factor, size);
  const arms = votes.statements.map((_, index) => forwardSolve(factor, size, rowOf(index)));
  const squares = arms.map((arm) => dot(arm, arm));
  const length = Math.sqrt(dot(shares, squares)) * Math.cbrt(history / LONGEST_HISTORY);
  const biases = suggested.map(([bias]) => bias);
  const usualBias = dot(shares, biases);
  return {
    arms: arms.map((arm) => arm.map((value) => value / length)),
    offsets: biases.map((bias) => (OFFSET_SHARE * (usualBias - bias) * factor[0]) / length),
    offsetDirection: model.textPrior[0].slice(0, -1).map((slope) => -slope),
  };
}
