export { type Chooser, createChooser } from './ask.js';
export { type Classify, checkDirection, type Relation, relationOf } from './direction.js';
export { scoreBaselines } from './evaluation/baselines.js';
export { type BinScore, breakDownPredictions, type PredictionBreakdown } from './evaluation/breakdown.js';
export type { Evaluation, FoldSummary, HeldOutPredictions } from './evaluation/evaluation.js';
export { leanings, leftOutLoss, predictableVotes, predictHeldOut, predictVotes } from './evaluation/held-out.js';
export {
  nearestBeliefScores,
  probabilityScores,
  type Scores,
  similarityScore,
  stanceScores,
} from './evaluation/scores.js';
export type { SubsetScore } from './evaluation/subsets.js';
export { type FoldResult, summariseFolds } from './evaluation/summarise.js';
export {
  fitPredictor,
  fitStanceModel,
  type PredictorOptions,
  splitForValidation,
  type ValidationSplit,
} from './fit-stance-model.js';
export type { Layout } from './layout/layout.js';
export { teachablePredictor } from './layout/teachable.js';
export {
  type Drafts,
  type PlacedPerson,
  type PlacedStatement,
  Predictor,
  type StanceModel,
  type StancePrediction,
} from './predictor.js';
export { type Basis, basisOf, expectedSupport, type Support } from './support.js';
export { midpoints } from './text/features.js';
export { type UpdateOptions, updatePredictor } from './update.js';
export type { Neighbour } from './vote-model/drafts.js';
export type { VoteModelOptions } from './vote-model/fit-vote-model.js';
export { type Tuning, tuneVoteModel } from './vote-model/tuning.js';
export type { VoteModel } from './vote-model/vote-model.js';
