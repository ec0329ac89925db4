import { InputError, type JobOptions, type Membership, quote, type Stance, type Vectors } from '@beliefspace/core';
import { statementIdentity } from '@beliefspace/data';
import { checkDirection, type PlacedPerson, type PlacedStatement, Predictor } from '@beliefspace/prediction';
import { askOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { DraftModels, type LoadOptions } from './draft-models.js';
import { type Prediction, predictionRow } from './prediction.js';
import { chooseQuestions, type Question } from './questions.js';
import type { Space } from './space.js';
import { openSpace } from './store/open.js';
import { type GroupSupport, supportRows } from './support-rows.js';

/** A statement's text, perhaps with the id of whoever wrote it. */
export type Draft = string | { text: string; author?: string };

export interface Pairs {
  person: readonly string[];
  statement: readonly string[];
  author?: readonly (string | undefined)[];
}

export interface AskRequest extends Pick<OptionsOf<typeof askOptions>, 'per' | 'count'> {
  /** Default: the space's. Others are taken to be new. */
  people?: readonly string[];
  statements?: readonly string[];
  /** The only pairs that may be asked, in place of all those of `people` and `statements`. */
  candidates?: Pairs;
}

const draftsOf = ({ statement, author }: Omit<Pairs, 'person'>): Draft[] =>
  statement.map((text, row) => (author?.[row] ? { text, author: author[row] } : text));

/** The row at which each value first stands, and for each row its value's position among those. */
function distinct<T>(values: readonly T[]): { firsts: number[]; positions: number[] } {
  const firsts: number[] = [];
  const seen = new Map<T, number>();
  for (const [row, value] of values.entries()) if (!seen.has(value)) seen.set(value, firsts.push(row) - 1);
  return { firsts, positions: values.map((value) => seen.get(value) as number) };
}

/** A vote of someone who need not be in the space. */
export interface NewVote {
  statement: string;
  stance: Stance;
}

/** A saved space in memory, for any number of questions. Its models are loaded when the first new text comes. */
export class LoadedSpace {
  readonly predictor: Predictor;
  private readonly people: Map<string, PlacedPerson>;
  private readonly statements: Map<string, PlacedStatement>;
  private readonly models: DraftModels;

  private constructor(
    dir: string,
    readonly space: Space,
    private readonly options: LoadOptions,
  ) {
    const { votes, beliefs, stanceModel } = space;
    this.predictor = new Predictor(votes, beliefs, stanceModel);
    this.models = new DraftModels(dir, space, options);
    this.people = new Map(votes.people.map((id, index) => [id, this.predictor.people[index]]));
    this.statements = new Map(
      votes.statements.map(({ text }, index) => [statementIdentity(text), this.predictor.statements[index]]),
    );
  }

  static async load(dir: string, options: LoadOptions = {}): Promise<LoadedSpace> {
    return new LoadedSpace(dir, await openSpace(dir), options);
  }

  /** The encoder's vectors of these texts as they are, with no template. */
  async embed(texts: readonly string[], job: JobOptions = this.options): Promise<Vectors> {
    return (await this.models.encoder()).embed(texts, job);
  }

  private async placeDrafts(
    statements: { text: string; author?: string }[],
    job: JobOptions,
  ): Promise<PlacedStatement[]> {
    const { predictor, models } = this;
    const texts = statements.map(({ text }) => text);
    const strangers = statements.filter(({ author }) => author !== undefined && !this.people.has(author));
    if (strangers.length > 0)
      job.onWarning?.(`The author ${quote(String(strangers[0].author))} has no votes, and so tells nothing.`);
    const { foreign, ...vectors } = await models.read(texts, job);
    const placed = predictor.placeStatements({ statements, ...vectors });
    const checked = await models.direction.use(
      async (classify) => (classify ? checkDirection(predictor, placed, texts, classify) : placed),
      job,
    );
    return checked.map((statement, row) => (foreign.has(texts[row]) ? placed[row] : statement));
  }

  /** Finds each statement among those with votes, or else places it by its text and author. */
  async placeStatements(drafts: readonly Draft[], job: JobOptions = this.options): Promise<PlacedStatement[]> {
    const identities = new Map<string, string>();
    const unknown = new Map<string, { text: string; author?: string }>();
    const found = drafts.map((draft) => {
      const text = typeof draft === 'string' ? draft : draft.text;
      const identity = identities.get(text) ?? statementIdentity(text);
      if (identity === '') throw new InputError('A statement is blank. Give its text.');
      identities.set(text, identity);
      const known = this.statements.get(identity);
      if (known) return known;
      const author = typeof draft === 'string' ? undefined : draft.author;
      const key = JSON.stringify([identity, author]);
      unknown.set(key, { text: text.trim(), author });
      return key;
    });
    const placed = unknown.size > 0 ? await this.placeDrafts([...unknown.values()], job) : [];
    const rows = new Map([...unknown.keys()].map((key, row) => [key, row]));
    return found.map((each) => (typeof each === 'string' ? placed[rows.get(each) as number] : each));
  }

  /** Places a new person by their votes. Of several votes on one statement, the last counts. */
  async placePerson(votes: readonly NewVote[], job?: JobOptions): Promise<PlacedPerson> {
    const statements = await this.placeStatements(
      votes.map(({ statement }) => statement),
      job,
    );
    const stances = new Map(statements.map((statement, index) => [statement, votes[index].stance]));
    return this.predictor.placePerson(Array.from(stances, ([statement, stance]) => ({ statement, stance })));
  }

  /** One prediction per pair, in order. `newcomers` are people from `placePerson`; they go before the space's own. */
  async predict(pairs: Pairs, newcomers?: ReadonlyMap<string, PlacedPerson>, job?: JobOptions): Promise<Prediction[]> {
    const statements = await this.placeStatements(draftsOf(pairs), job);
    return pairs.person.map((id, row) => {
      const person = newcomers?.get(id) ?? this.people.get(id);
      const prediction = person ? this.predictor.predict(person, statements[row]) : null;
      return predictionRow(id, pairs.statement[row], prediction, person?.historyLength ?? 0, statements[row].hasVotes);
    });
  }

  /** The support to expect for each draft, among everyone and in each group. */
  async support(
    drafts: Draft | readonly Draft[],
    groups: readonly Membership[] = this.space.groups,
    job?: JobOptions,
  ): Promise<GroupSupport[]> {
    const all: Draft[] = [drafts].flat();
    const placed = await this.placeStatements(all, job);
    const named = all.map((draft, i) => ({ ...placed[i], text: typeof draft === 'string' ? draft : draft.text }));
    return supportRows(this.predictor, named, groups);
  }

  /** The votes that would teach most about each statement, or about each person, best first. */
  async ask(request: AskRequest = {}, job?: JobOptions): Promise<Question[]> {
    validate(askOptions, request);
    const { votes } = this.space;
    const { per = 'statement', count = 5, candidates } = request;
    const ids = candidates?.person ?? request.people ?? votes.people;
    const texts = candidates?.statement ?? request.statements ?? votes.statements.map(({ text }) => text);
    const placed = await this.placeStatements(draftsOf({ statement: texts, author: candidates?.author }), job);
    const newcomer = this.predictor.placePerson([]);
    const [people, statements] = [distinct(ids), distinct(placed)];
    const askable = {
      people: people.firsts.map((row) => ({ id: ids[row], placed: this.people.get(ids[row]) ?? newcomer })),
      statements: statements.firsts.map((row) => ({ text: texts[row], placed: placed[row] })),
      pairs: candidates && { person: people.positions, statement: statements.positions },
    };
    return chooseQuestions(this.predictor, askable, per, count);
  }

  /** Frees the models. */
  dispose(): Promise<void> {
    return this.models.dispose();
  }
}
