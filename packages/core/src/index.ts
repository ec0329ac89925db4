export {
  InputError,
  isInputError,
  type MessageParts,
  type OptionMention,
  option,
  wordMessage,
} from '@beliefspace/stats';
export {
  type BeliefPair,
  beliefOf,
  beliefPair,
  oppositeOf,
  selectBeliefs,
  stanceOf,
  statementOf,
  votedBeliefs,
} from './beliefs.js';
export { availableCores } from './cores.js';
export { assignFolds, splitVotes, statementKey } from './folds.js';
export { createPanel, type Item, type Panel, type PanelDesign, panelAnswers, rescale, selectPeople } from './panel.js';
export { type JobOptions, type Progress, warn } from './progress.js';
export { indexRows, type RowIndex, rowsOf } from './row-index.js';
export { assertPosition } from './shapes.js';
export { beliefTexts, parseTemplate, type Template, templates } from './templates.js';
export { assertTexts } from './texts.js';
export { toCsv } from './to-csv.js';
export { createVectors, selectVectors, type Vectors, vectorAt } from './vectors.js';
export {
  assertStance,
  createVotes,
  filterVotes,
  historyLengths,
  type Membership,
  type Passes,
  type Stance,
  type Statement,
  type VoteColumns,
  type Votes,
  voteColumns,
} from './votes.js';
export { pText, pValue, quote, quoteSome } from './wording.js';
