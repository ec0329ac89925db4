import { InputError, type Stance } from '@beliefspace/core';
import { assertStatementLength, limits } from '../limits.js';

/** 0 is a pass. */
export type Vote = Stance | 0;

export interface RawStatement {
  text: string;
  id?: string;
  category?: string;
  author?: string;
  /** The platform marks it as being about the voter. */
  isMeta?: boolean;
}

function doubled<T extends Int32Array | Int8Array | Float64Array>(values: T): T {
  const larger = new (values.constructor as new (length: number) => T)(2 * values.length);
  larger.set(values);
  return larger;
}

/** Votes as a file gives them, with passes, revotes and duplicate statements. Every reader of votes fills one. */
export class Ballots {
  readonly statements: RawStatement[] = [];
  count = 0;
  person = new Int32Array(1024);
  statement = new Int32Array(1024);
  stance = new Int8Array(1024);
  /** NaN where the file gives no time. Absent until it gives one. */
  time?: Float64Array;
  blanks = 0;
  rejected = 0;
  /** Thrown only if the order of revotes turns out to matter. */
  unreadableTime?: InputError;
  readonly #personOf = new Map<string, number>();
  readonly #statementOf = new Map<string, number>();

  constructor(
    readonly path: string,
    readonly people: string[] = [],
  ) {}

  hasPerson(id: string): boolean {
    return this.#personOf.has(id.normalize());
  }

  personIndex(id: string): number {
    let index = this.#personOf.get(id) ?? this.#personOf.get(id.normalize());
    if (index === undefined) {
      this.#assertBelow(this.people.length, limits.distinctValues, 'people');
      index = this.people.push(id.normalize()) - 1;
      this.#personOf.set(this.people[index], index);
    }
    return index;
  }

  /** A statement with an id of its own. `place` says where it stands, for a message. */
  addStatement(statement: RawStatement, place: string): number {
    const { text } = statement;
    assertStatementLength(text, place);
    this.#assertBelow(this.statements.length, limits.distinctValues, 'statements');
    return this.statements.push({ ...statement, text: text.normalize() }) - 1;
  }

  /** A statement that is known by its text. */
  statementIndex(text: string, place: string): number {
    let index = this.#statementOf.get(text.normalize());
    if (index === undefined) {
      index = this.addStatement({ text }, place);
      this.#statementOf.set(this.statements[index].text, index);
    }
    return index;
  }

  /** Of several values for one statement, the first in the alphabet stays, whatever the order of the rows. */
  describe(index: number, field: 'category' | 'author', value: string): void {
    const statement = this.statements[index];
    const known = statement[field];
    if (value && (!known || value < known)) statement[field] = value.normalize();
  }

  add(person: number, statement: number, stance: Vote, time = Number.NaN): void {
    const row = this.count++;
    this.#assertBelow(row, limits.votes, 'votes');
    if (row === this.person.length) {
      this.person = doubled(this.person);
      this.statement = doubled(this.statement);
      this.stance = doubled(this.stance);
      this.time &&= doubled(this.time);
    }
    this.person[row] = person;
    this.statement[row] = statement;
    this.stance[row] = stance;
    if (!this.time && !Number.isNaN(time)) this.time = new Float64Array(this.person.length).fill(Number.NaN, 0, row);
    if (this.time) this.time[row] = time;
  }

  #assertBelow(count: number, limit: number, what: string): void {
    if (count >= limit) throw new InputError(`${this.path} has more than the limit of ${limit} ${what}. Split it.`);
  }
}
