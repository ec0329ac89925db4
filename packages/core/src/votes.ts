import { InputError, range } from '@beliefspace/stats';
import { makeTable, type Table } from 'apache-arrow';
import { assertLength, assertPosition } from './shapes.js';

/** 1 for agree, -1 for disagree. */
export type Stance = 1 | -1;

export interface Statement {
  /** The platform's id, such as Polis's comment-id, or else the statement's position. */
  id: string;
  text: string;
  category?: string;
  /** The id of whoever wrote it, who need not be among the people who voted. */
  author?: string;
}

/** One row per vote. `person` and `statement` are positions in the lists of `Votes`. */
export interface VoteColumns {
  person: Int32Array;
  statement: Int32Array;
  /** 1 for agree, -1 for disagree. */
  stance: Int8Array;
}

/** One row for each person who passed on a statement, and has no vote on it. */
export interface Passes extends Omit<VoteColumns, 'stance'> {
  /** The ids of those who only ever passed. `person` is a position in `[...votes.people, ...abstainers]`. */
  abstainers: readonly string[];
}

/** Who agreed or disagreed with what. A person has at most one vote on a statement. */
export interface Votes {
  people: readonly string[];
  statements: readonly Statement[];
  /** An Arrow table of the `VoteColumns`. */
  table: Table;
  /** Absent where nobody passed. */
  passes?: Passes;
}

/** A person's group under one attribute, such as `Democratic` under `Political party`. */
export interface Membership {
  person: string;
  attribute: string;
  group: string;
}

/** Refuses anything but 1 and -1. */
export function assertStance(stance: number): void {
  if (stance === 1 || stance === -1) return;
  throw new InputError(`${JSON.stringify(stance)} is not a stance. Give 1 for agree or -1 for disagree.`);
}

function assertPositions({ person, statement }: Omit<VoteColumns, 'stance'>, people: number, statements: number): void {
  assertLength('`statement`', statement, person.length, 'entry of `person`');
  for (let row = 0; row < person.length; row++) {
    assertPosition('person', person[row], people);
    assertPosition('statement', statement[row], statements);
  }
}

/** Checks the columns, and wraps them in an Arrow table without copying them. */
export function createVotes(
  people: readonly string[],
  statements: readonly Statement[],
  columns: VoteColumns,
  passes?: Passes,
): Votes {
  const { person, statement, stance } = columns;
  assertPositions(columns, people.length, statements.length);
  assertLength('`stance`', stance, person.length, 'entry of `person`');
  for (let row = 0; row < stance.length; row++) assertStance(stance[row]);
  if (passes) assertPositions(passes, people.length + passes.abstainers.length, statements.length);
  // A program without types may give plain arrays.
  const table = makeTable({
    person: person instanceof Int32Array ? person : Int32Array.from(person),
    statement: statement instanceof Int32Array ? statement : Int32Array.from(statement),
    stance: stance instanceof Int8Array ? stance : Int8Array.from(stance),
  });
  return passes?.person.length ? { people, statements, table, passes } : { people, statements, table };
}

/** The table's columns as typed arrays, for loops. They share its memory: do not write to them. */
export function voteColumns({ table }: Pick<Votes, 'table'>): VoteColumns {
  const [person, statement, stance] = ['person', 'statement', 'stance'].map((name) => table.getChild(name)?.toArray());
  return { person, statement, stance };
}

/** The votes whose row meets `keep`, without passes. People and statements all stay, so positions keep their meaning. */
export function filterVotes(votes: Votes, keep: (row: number) => boolean): Votes {
  const { person, statement, stance } = voteColumns(votes);
  const rows = range(stance.length).filter(keep);
  return createVotes(votes.people, votes.statements, {
    person: rows.map((row) => person[row]),
    statement: rows.map((row) => statement[row]),
    stance: new Int8Array(rows.length).map((_, i) => stance[rows[i]]),
  });
}

/** How many votes each person cast. */
export function historyLengths(votes: Votes): Int32Array {
  const { person } = voteColumns(votes);
  const lengths = new Int32Array(votes.people.length);
  for (let row = 0; row < person.length; row++) lengths[person[row]]++;
  return lengths;
}
