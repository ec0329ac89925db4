import { type Progress, splitVotes, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import {
  fitStanceModel,
  type HeldOutPredictions,
  leanings,
  predictableVotes,
  predictHeldOut,
} from '@beliefspace/dissonance';
import { fineTune } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { languageModelBaseline } from '../../check/index.js';
import type { EvaluationOptions, PreparedEvaluation } from './prepare.js';
import { baselineScores, distanceIn, probabilityScores, type Scores, similarityScore, stanceScores } from './scores.js';

/** One fold's figures by method. It survives `structuredClone` and `v8.serialize`. */
export interface FoldResult {
  triplets: Record<string, Scores>;
  stances: Record<string, Scores>;
  predictions: HeldOutPredictions;
}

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
  const tripletScores = (distance: (a: number, b: number) => number, sts = Number.NaN): Scores => ({
    train: tripletAccuracy(trainTriplets, distance),
    test: tripletAccuracy(testTriplets, distance),
    sts,
  });
  const nearestBeliefScores = (beliefs: Vectors): Scores => {
    const heldOut = predictHeldOut(train, test, beliefs, fitStanceModel(tuned.split, beliefs));
    return stanceScores(heldOut.stance, heldOut.nearest, leanings(heldOut), heldOut.pAgree);
  };
  const tunedSimilarity =
    similarity && (await similarityScore(tuned.model, similarity.pairs, { ...request, onProgress }));
  const predictions = predictHeldOut(train, test, tuned.beliefs, tuned.stanceModel);
  return {
    predictions,
    triplets: {
      'Template only': tripletScores(templateDistance),
      'Untuned encoder': tripletScores(distanceIn(untuned), similarity?.untuned),
      'Fine-tuned encoder': tripletScores(distanceIn(tuned.beliefs), tunedSimilarity),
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
