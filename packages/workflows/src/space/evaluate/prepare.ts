import { assignFolds, InputError, option, splitVotes, type Vectors } from '@beliefspace/core';
import { readSimilarityPairs, type SimilarityPairs } from '@beliefspace/data';
import { embedTexts, type Model } from '@beliefspace/encoder';
import { similarityScore, splitForValidation } from '@beliefspace/prediction';
import { embedBeliefs } from '@beliefspace/training';
import { type LoadedVotes, languageModelOf, loadVotes } from '../../check/index.js';
import { evaluateOptions, type OptionsOf } from '../../options/index.js';
import { validate } from '../../validate.js';
import { setUpTraining, type TrainingOptions, type TrainingSetup } from '../training-setup.js';

export type EvaluationOptions = OptionsOf<typeof evaluateOptions> & TrainingOptions;

/** What the folds of an evaluation share. */
export interface PreparedEvaluation extends LoadedVotes, TrainingSetup {
  request: EvaluationOptions;
  foldCount: number;
  /** Each statement's fold. */
  folds: Int32Array;
  untuned: Vectors;
  similarity?: { pairs: SimilarityPairs; untuned: number };
}

export async function scoreSimilarity(model: Model, pairs: SimilarityPairs, options: TrainingOptions): Promise<number> {
  const vectors = await embedTexts(model, [...pairs.first, ...pairs.second], { ...options, stage: 'STS-B' });
  return similarityScore(vectors, pairs.score);
}

/** Reads and checks all input, then runs the untuned encoder. The same arguments give the same folds anywhere. */
export async function prepareEvaluation(path: string, request: EvaluationOptions = {}): Promise<PreparedEvaluation> {
  validate(evaluateOptions, request);
  const { folds: foldCount = 5, seed = 1 } = request;
  if (request.llmBaseline) languageModelOf(request);
  const loaded = await loadVotes(path, request);
  const pairs = request.sts ? await readSimilarityPairs(request.sts, { encoding: request.encoding }) : undefined;
  const folds = assignFolds(loaded.votes, foldCount, seed);
  if (!folds.includes(foldCount - 1)) {
    throw new InputError(
      `${path} has fewer statements than the ${foldCount} folds. Give more votes, or lower `,
      option('folds'),
      '.',
    );
  }
  for (let fold = 0; fold < foldCount; fold++) splitForValidation(splitVotes(loaded.votes, folds, fold).train, seed);
  const setup = await setUpTraining(loaded.votes, request, true);
  const untuned = await embedBeliefs(setup.base, loaded.votes, setup.options);
  const similarity = pairs && { pairs, untuned: await scoreSimilarity(setup.base, pairs, request) };
  return { ...loaded, ...setup, request, foldCount, folds, untuned, similarity };
}
