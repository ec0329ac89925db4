import { beliefPair, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { TextRegression, traitMeansFromText } from './text-prior.js';
import { placeUnvoted, type VoteModel } from './vote-model.js';

/** Light, since what is regressed has no noise. */
const RIDGE = 0.2;

/**
 * Makes a vote model that was fitted on the vectors `from` read a statement's vectors in `to` instead. A model fitted
 * on fine-tuned vectors would find the votes in them, and trust the text of a new statement far too much.
 */
export function transferVoteModel(model: VoteModel, votes: Votes, from: Vectors, to: Vectors): VoteModel {
  // Statements without votes could join, but would then be placed better than a text that comes later.
  const voted = [...new Set(voteColumns(votes).statement)];
  const suggested = voted.map((statement) => traitMeansFromText(model.textPrior, beliefPair(from, statement)));
  const regression = new TextRegression(to, voted);
  regression.penalise(RIDGE);
  const textPrior = model.textPrior.map((_, k) => regression.priorRow(regression.fit(suggested.map((row) => row[k]))));
  return placeUnvoted({ ...model, textPrior }, votes, to);
}
