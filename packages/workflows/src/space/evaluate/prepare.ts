import { assignFolds, InputError, splitVotes, type Vectors } from '@beliefspace/core';
import { readSimilarityPairs, type SimilarityPairs } from '@beliefspace/data';
import { splitForValidation } from '@beliefspace/dissonance';
import { embedBeliefs } from '@beliefspace/training';
import { type BaselineOptions, type LoadedVotes, languageModelOf, loadVotes } from '../../check/index.js';
import { setUpTraining, type TrainingOptions, type TrainingSetup } from '../training-setup.js';
import { similarityScore } from './scores.js';

export interface EvaluationOptions extends TrainingOptions, BaselineOptions {
  /** 2 to 20. Default 5. */
  folds?: number;
  /** A file of the STS benchmark: sentence, sentence, score. */
  sts?: string;
  /** Whether to add the few-shot language-model baseline. Default false. */
  llmBaseline?: boolean;
}

/** What the folds of an evaluation share. */
export interface PreparedEvaluation extends LoadedVotes, TrainingSetup {
  request: EvaluationOptions;
  foldCount: number;
  /** Each statement's fold. */
  folds: Int32Array;
  untuned: Vectors;
  similarity?: { pairs: SimilarityPairs; untuned: number };
}

/** Reads and checks all input, then runs the untuned encoder. The same arguments give the same folds anywhere. */
export async function prepareEvaluation(path: string, request: EvaluationOptions = {}): Promise<PreparedEvaluation> {
  const { folds: foldCount = 5, seed = 1 } = request;
  if (!Number.isInteger(foldCount) || foldCount < 2 || foldCount > 20) throw new InputError('Give 2 to 20 folds.');
  if (request.llmBaseline) languageModelOf(request);
  const loaded = await loadVotes(path, request);
  const pairs = request.sts ? await readSimilarityPairs(request.sts, { encoding: request.encoding }) : undefined;
  const folds = assignFolds(loaded.votes, foldCount, seed);
  if (!folds.includes(foldCount - 1)) {
    throw new InputError(
      `${path} has fewer statements than the ${foldCount} folds. Give more votes, or fewer --folds.`,
    );
  }
  for (let fold = 0; fold < foldCount; fold++) splitForValidation(splitVotes(loaded.votes, folds, fold).train, seed);
  const setup = await setUpTraining(loaded.votes, request);
  const untuned = await embedBeliefs(setup.base, loaded.votes, setup.options);
  const similarity = pairs && { pairs, untuned: await similarityScore(setup.base, pairs, request) };
  return { ...loaded, ...setup, request, foldCount, folds, untuned, similarity };
}
