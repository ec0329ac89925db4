export type { Calibration } from './calibration.js';
export * from './evaluation.js';
export * from './fit-stance-model.js';
export { leanings, predictableVotes, predictHeldOut } from './held-out.js';
export * from './predictor.js';
export { type Dissonance, measureDissonance, relativeDissonance } from './relative-dissonance.js';
export * from './shrinkage.js';
export * from './support.js';
export { fitVoteModel, type Shrinkage, traitsAt, type VoteModel } from './vote-model.js';
