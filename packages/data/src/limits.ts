import { InputError, quote } from '@beliefspace/core';

/** Input beyond these sizes is refused. */
export const limits = {
  /** Characters in a statement. */
  statementLength: 10_000,
  /** Characters in a row of a text file. */
  rowLength: 16_000_000,
  /** Columns of a table. */
  columns: 100_000,
  /** Cells of a table that is held as text, such as a panel. Votes are streamed and do not count. */
  tableCells: 20_000_000,
  /** Bytes of an xlsx workbook or a .zsav file once unpacked. */
  unpackedBytes: 500_000_000,
  /** Values in one row group of a Parquet file, which is unpacked whole. */
  rowGroupValues: 100_000_000,
  /** Rows of votes, passes and revotes included. */
  votes: 100_000_000,
  /** Distinct people, and distinct statements. */
  distinctValues: 4_000_000,
} as const;

/** `place` says where the text stands, for the message. */
export function assertStatementLength(text: string, place: string): void {
  if (text.length <= limits.statementLength) return;
  throw new InputError(
    `${place}: ${quote(text)} has ${text.length} characters, and the limit is ${limits.statementLength}. Shorten it.`,
  );
}
