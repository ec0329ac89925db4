import { type Progress, splitVotes, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import {
  baselineScores,
  type FoldResult,
  fitStanceModel,
  leanings,
  predictableVotes,
  predictHeldOut,
  probabilityScores,
  type Scores,
  stanceScores,
} from '@beliefspace/prediction';
import { fineTune } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { languageModelBaseline } from '../../check/index.js';
import { type EvaluationOptions, type PreparedEvaluation, scoreSimilarity } from './prepare.js';

async function languageModelScores(train: Votes, test: Votes, options: EvaluationOptions): Promise<Scores> {
  const asked = predictableVotes(train, test);
  const answers = await languageModelBaseline(train, asked, options);
  return stanceScores(
    voteColumns(asked).stance.filter((_, row) => answers[row]),
    answers.filter(Boolean),
  );
}

/** Fine-tunes without one fold's statements, and tests on them. Folds are independent, so they can run anywhere. */
export async function evaluateFold(prepared: PreparedEvaluation, fold: number): Promise<FoldResult> {
  const { votes, base, untuned, similarity, request } = prepared;
  const { seed = 1 } = request;
  const onProgress = (progress: Progress): void =>
    request.onProgress?.({ ...progress, stage: `Fold ${fold + 1} of ${prepared.foldCount}: ${progress.stage}` });
  const { train, test } = splitVotes(votes, prepared.folds, fold);
  const tuned = await fineTune(base, train, { ...prepared.options, untuned, onProgress });

  const [trainTriplets, testTriplets] = [tuned.split.train, test].map((part) => sampleTriplets(part, seed));
  const tripletScores = (distance: Parameters<typeof tripletAccuracy>[1], sts = Number.NaN): Scores => ({
    train: tripletAccuracy(trainTriplets, distance),
    test: tripletAccuracy(testTriplets, distance),
    sts,
  });
  const nearestBeliefScores = (beliefs: Vectors): Scores => {
    const heldOut = predictHeldOut(train, test, beliefs, fitStanceModel(tuned.split, beliefs));
    return stanceScores(heldOut.stance, heldOut.nearest, leanings(heldOut), heldOut.pAgree);
  };
  const tunedSimilarity =
    similarity && (await scoreSimilarity(tuned.model, similarity.pairs, { ...request, onProgress }));
  const predictions = predictHeldOut(train, test, tuned.beliefs, tuned.stanceModel);
  return {
    predictions,
    triplets: {
      'Template only': tripletScores(templateDistance),
      'Untuned encoder': tripletScores(untuned, similarity?.untuned),
      'Fine-tuned encoder': tripletScores(tuned.beliefs, tunedSimilarity),
    },
    stances: {
      ...baselineScores(train, predictions, seed + fold),
      ...(request.llmBaseline && {
        'Language model, few-shot': await languageModelScores(train, test, { ...request, onProgress }),
      }),
      'Untuned, nearest belief': nearestBeliefScores(untuned),
      'Fine-tuned, nearest belief': nearestBeliefScores(tuned.beliefs),
      'Fine-tuned, p_agree': probabilityScores(predictions.stance, predictions.pAgree),
    },
  };
}
