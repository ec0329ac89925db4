import type { Membership, Votes } from '@beliefspace/core';
import type { FileOptions } from '../table/table.js';

export interface ReadVotesOptions extends FileOptions {
  /** Names of the columns. Default: the usual ones, such as `person`, `statement`, `vote` and `timestamp`. */
  personColumn?: string;
  statementColumn?: string;
  voteColumn?: string;
  timeColumn?: string;
  /** Columns to read as if they were not there, in which `*` stands for any characters. */
  ignoreColumns?: readonly string[];
  /** The values that mean agree, in place of the usual ones. Likewise `disagree` and `pass`. */
  agree?: readonly string[];
  disagree?: readonly string[];
  pass?: readonly string[];
  /**
   * Statements about the voter, such as "I am over 65", whose votes become groups. Each is a text, in which `*` stands
   * for any characters, or a platform's id. Polis's `is-meta` statements always do.
   */
  metaStatements?: readonly string[];
  /** Statements to leave out, named in the same way. */
  ignoreStatements?: readonly string[];
}

/** Entries of the file that gave no vote. Together with the votes, they add up to all entries. */
export interface LeftOut {
  passes: number;
  /** Rows of a long table, or Debate.org ballots, that state no vote. */
  blanks: number;
  /** Replaced by the same person's later vote on the statement. */
  revotes: number;
  /** Said again what the same person's counted vote on the statement says. */
  repeats: number;
  /** One person's agree and disagree on one statement, of which none is the later. */
  conflicts: number;
  /** Cast on a statement that a Polis moderator rejected, or that has no text. */
  rejected: number;
  /** Cast on a statement about the voter, and so kept as groups. */
  onMetaStatements: number;
  onIgnoredStatements: number;
}

export interface VotesSummary {
  format: 'polis' | 'polis-database' | 'long' | 'matrix' | 'debate-org' | 'debate-org-users';
  people: number;
  statements: number;
  /** Agree and disagree together. */
  votes: number;
  agree: number;
  disagree: number;
  leftOut: LeftOut;
  /** Statements that were merged into another with the same text. */
  mergedStatements: number;
  /** The texts of the statements about the voter, each of which is an attribute in `groups`. */
  metaStatements: string[];
  ignoredStatements: string[];
  /** Rows that Qualtrics marks as previews, tests or spam. They are no entries. */
  testResponses: number;
  /** Columns of a matrix that hold no votes. */
  ignoredColumns: string[];
  /** Ids that differ only in letter case, character width or a closing full stop. They are kept apart. */
  similarIds: string[][];
}

export interface VotesRead {
  votes: Votes;
  /** The groups that the file itself gives, such as Polis's opinion groups, then those of statements about the voter. */
  groups: Membership[];
  summary: VotesSummary;
}
