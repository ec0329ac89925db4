export { toCsv } from '@beliefspace/core';
export { readTitleLabels, type TitleLabels } from './debate-org/title-labels.js';
export { type TitleFault, titleFault } from './debate-org/title-rules.js';
export { explainDamage, explainFileError } from './files/file-errors.js';
export { assertFolderWritable, type FolderOptions, writeFileAtomic, writeFolderAtomic } from './files/write-atomic.js';
export { type FileKind, fileKind, type KindOptions } from './kind.js';
export { limits } from './limits.js';
export { readBeliefVectors } from './lists/belief-vectors.js';
export { readGroups } from './lists/groups.js';
export { readLines } from './lists/lines.js';
export { type Pairs, readPairs } from './lists/pairs.js';
export { readSimilarityPairs, type SimilarityPairs } from './lists/similarity.js';
export type { ColumnDescription, PanelDraft } from './panel/draft.js';
export { draftPanel, type PanelRead, type ReadPanelOptions, readPanel } from './panel/read-panel.js';
export { panelLimits, type Study, type StudyItem, type StudyScale } from './panel/study.js';
export * from './simulate/index.js';
export { isBlank, parseNumber } from './table/cells.js';
export { findColumn, labelOf, requireColumn } from './table/columns.js';
export { withTable } from './table/open-table.js';
export { readTable } from './table/read-table.js';
export type {
  Column,
  FileOptions,
  Rows,
  TableHead,
  TableOptions,
  TableStream,
  TextColumn,
  TextTable,
} from './table/table.js';
export { refuseFileOptions, refuseOptions } from './unused-options.js';
export { countVotes, keepStatements } from './votes/compact.js';
export { statementIdentity } from './votes/identity.js';
export { type CastVote, mergeVotes, type VotesMerged } from './votes/merge-votes.js';
export type { LeftOut, ReadVotesOptions, VotesRead, VotesSummary } from './votes/options.js';
export { readVotes } from './votes/read-votes.js';
export { groupsAmong } from './votes/to-votes.js';
