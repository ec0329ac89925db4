export type { Calibration } from './calibration.js';
export type { Evaluation, FoldSummary, HeldOutPredictions, StanceRow, TripletRow } from './evaluation.js';
export { fitStanceModel, splitForValidation, type ValidationSplit } from './fit-stance-model.js';
export { fitVoteModel } from './fit-vote-model.js';
export { leanings, predictableVotes, predictHeldOut } from './held-out.js';
export {
  type PlacedPerson,
  type PlacedStatement,
  Predictor,
  type StanceModel,
  type StancePrediction,
} from './predictor.js';
export { type Dissonance, measureDissonance, relativeDissonance } from './relative-dissonance.js';
export { expectedSupport, type Support } from './support.js';
export { traitsAt } from './traits.js';
export { type Tuning, tuneVoteModel } from './tuning.js';
export { traitsFromText, type VoteModel, voteLogits } from './vote-model.js';
