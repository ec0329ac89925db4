import {
  type JobOptions,
  type Progress,
  selectBeliefs,
  selectVectors,
  splitVotes,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import {
  checkDirection,
  type FoldResult,
  fitStanceModel,
  type HeldOutPredictions,
  nearestBeliefScores,
  Predictor,
  predictableVotes,
  predictHeldOut,
  predictVotes,
  probabilityScores,
  type Scores,
  scoreBaselines,
  stanceScores,
} from '@beliefspace/prediction';
import { embedBeliefs, type FineTuned, fineTune } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { languageModelBaseline } from '../../check/index.js';
import { DirectionModel } from '../direction.js';
import { type EvaluationOptions, type PreparedEvaluation, scoreSimilarity } from './prepare.js';

async function languageModelScores(train: Votes, test: Votes, options: EvaluationOptions): Promise<Scores> {
  const asked = predictableVotes(train, test);
  const answers = await languageModelBaseline(train, asked, options);
  return stanceScores(
    voteColumns(asked).stance.filter((_, row) => answers[row]),
    answers.filter(Boolean),
  );
}

/** Predicts the test votes as `predict` would, from the statements' texts. */
async function predictTest(
  prepared: PreparedEvaluation,
  train: Votes,
  test: Votes,
  tuned: FineTuned,
  job: JobOptions,
): Promise<HeldOutPredictions> {
  const predictor = new Predictor(train, tuned.beliefs, tuned.stanceModel);
  const { frozen } = prepared.options;
  if (!predictor.reader) return predictVotes(predictor, test);
  const rows = [...new Set(voteColumns(test).statement)];
  const statements = rows.map((row) => train.statements[row]);
  const placed = predictor.placeStatements({
    statements,
    beliefs: selectBeliefs(tuned.beliefs, rows),
    frozen: frozen?.map((table) => selectVectors(table, rows)),
  });
  const texts = statements.map(({ text }) => text);
  const direction = new DirectionModel(prepared.textModels.inference, prepared.options);
  const checked = await direction
    .use(async (classify) => (classify ? checkDirection(predictor, placed, texts, classify) : placed), job)
    .finally(() => direction.dispose());
  for (const [i, row] of rows.entries()) predictor.statements[row] = checked[i];
  return predictVotes(predictor, test);
}

/** Fine-tunes without one fold's statements, and tests on them. Folds are independent, so they can run anywhere. */
export async function evaluateFold(prepared: PreparedEvaluation, fold: number): Promise<FoldResult> {
  const { votes, base, untuned, similarity, request } = prepared;
  const { seed = 1 } = request;
  const onProgress = (progress: Progress): void =>
    request.onProgress?.({ ...progress, stage: `Fold ${fold + 1} of ${prepared.foldCount}: ${progress.stage}` });
  // The evaluation is of what texts tell, so the test statements' authors stay unknown.
  const statements = votes.statements.map((each, row) =>
    prepared.folds[row] === fold ? { ...each, author: undefined } : each,
  );
  const { train, test } = splitVotes({ ...votes, statements }, prepared.folds, fold);
  const tuned = await fineTune(base, train, { ...prepared.options, untuned, onProgress });

  const [trainTriplets, testTriplets] = [train, test].map((part) => sampleTriplets(part, seed));
  const tripletScores = (distance: Parameters<typeof tripletAccuracy>[1], sts = Number.NaN): Scores => ({
    train: tripletAccuracy(trainTriplets, distance),
    test: tripletAccuracy(testTriplets, distance),
    sts,
  });
  const own = tuned.stanceModel.layout
    ? await embedBeliefs(tuned.model, votes, { ...prepared.options, onProgress })
    : tuned.beliefs;
  const tunedSimilarity =
    similarity && (await scoreSimilarity(tuned.model, similarity.pairs, { ...request, onProgress }));
  const predictions = await predictTest(prepared, train, test, tuned, {
    ...request,
    onProgress,
    onWarning: fold ? undefined : request.onWarning,
  });
  const { scores, withoutText } = scoreBaselines(train, predictions, untuned, prepared.options);
  return {
    predictions,
    withoutText,
    triplets: {
      'Template only': tripletScores(templateDistance),
      'Untuned encoder': tripletScores(untuned, similarity?.untuned),
      'Fine-tuned encoder': tripletScores(own, tunedSimilarity),
    },
    stances: {
      ...scores,
      ...(request.llmBaseline && {
        'Language model, few-shot': await languageModelScores(train, test, { ...request, onProgress }),
      }),
      'Untuned, nearest belief': nearestBeliefScores(
        predictHeldOut(train, test, untuned),
        fitStanceModel(tuned.split, untuned),
      ),
      'Fine-tuned, own vectors': nearestBeliefScores(predictHeldOut(train, test, own), tuned.stanceModel),
      'Fine-tuned, nearest belief': nearestBeliefScores(predictions, tuned.stanceModel),
      'Fine-tuned, p_agree': probabilityScores(predictions.stance, predictions.pAgree),
    },
  };
}
