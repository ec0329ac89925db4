export { type BinScore, breakDownPredictions, type PredictionBreakdown } from './evaluation/breakdown.js';
export type { Evaluation, FoldSummary, HeldOutPredictions } from './evaluation/evaluation.js';
export { leanings, predictableVotes, predictHeldOut } from './evaluation/held-out.js';
export { baselineScores, probabilityScores, type Scores, similarityScore, stanceScores } from './evaluation/scores.js';
export type { SubsetScore } from './evaluation/subsets.js';
export { type FoldResult, summariseFolds } from './evaluation/summarise.js';
export { fitPredictor, fitStanceModel, splitForValidation, type ValidationSplit } from './fit-stance-model.js';
export { type OpinionCoordinates, opinionCoordinates } from './opinion-coordinates.js';
export {
  type PlacedPerson,
  type PlacedStatement,
  Predictor,
  type StanceModel,
  type StancePrediction,
} from './predictor.js';
export { expectedSupport, type Support } from './support.js';
export { fitVoteModel } from './vote-model/fit-vote-model.js';
export { type Tuning, tuneVoteModel } from './vote-model/tuning.js';
export type { VoteModel } from './vote-model/vote-model.js';
