export type { ColumnDescription, PanelDraft } from '@beliefspace/data';
export { type CheckOptions, check, type PanelCheck, type VotesCheck } from './check.js';
export {
  type BaselineOptions,
  type LanguageModelOptions,
  languageModelBaseline,
  languageModelOf,
} from './language-model.js';
export { type LoadedSummary, type LoadedVotes, loadVotes, type VotesOptions } from './load-votes.js';
export type { TitleAgreement } from './title-agreement.js';
export type { TitleFilter } from './title-filter.js';
