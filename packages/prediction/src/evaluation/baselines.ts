import { type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { createRandom, sigmoid } from '@beliefspace/stats';
import type { KernelName } from '../text/kernels.js';
import { fitVoteModel, type VoteModelOptions } from '../vote-model/fit-vote-model.js';
import { voteLogits } from '../vote-model/vote-model.js';
import type { HeldOutPredictions } from './evaluation.js';
import { probabilityScores, type Scores, stanceScores } from './scores.js';

/** A person's share of agreement starts from this many votes at everyone's share. */
const PRIOR_VOTES = 2;

/** The baselines' scores on the held-out votes, and the probabilities of those that read no text. */
export function scoreBaselines(
  train: Votes,
  heldOut: HeldOutPredictions,
  untuned: Vectors,
  options: VoteModelOptions = {},
): { scores: Record<string, Scores>; withoutText: Record<string, Float64Array> } {
  const { person, stance, historyLength } = heldOut;
  const votes = voteColumns(train);
  const agreements = new Float64Array(train.people.length);
  for (const [row, voter] of votes.person.entries()) if (votes.stance[row] > 0) agreements[voter]++;
  const share = agreements.reduce((a, b) => a + b) / votes.person.length;
  const random = createRandom(options.seed ?? 1, stance.length);
  const coins = Float64Array.from(stance, () => random.uniform() - 0.5);
  const reading = (...kernels: KernelName[]): Float64Array => {
    const model = fitVoteModel(train, untuned, { ...options, kernels });
    return voteLogits(model, heldOut).map((logit) => sigmoid(model.textSlope * logit));
  };
  const withoutText = {
    'Majority stance': coins.map(() => share),
    "Person's usual stance": Float64Array.from(
      person,
      (voter, row) => (agreements[voter] + PRIOR_VOTES * share) / (historyLength[row] + PRIOR_VOTES),
    ),
    'Vote model without text': reading(),
  };
  const probabilities = Object.entries({
    ...withoutText,
    'TF-IDF': reading('characters'),
    'Frozen encoder alone': reading('topic', 'closeTopic', 'middleLayer'),
  });
  const scores = {
    'Random choice': stanceScores(
      stance,
      coins,
      coins,
      coins.map(() => 0.5),
    ),
    ...Object.fromEntries(probabilities.map(([name, p]) => [name, probabilityScores(stance, p)])),
  };
  return { scores, withoutText };
}
