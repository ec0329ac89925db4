import {
  beliefPair,
  beliefTexts,
  InputError,
  type JobOptions,
  type Membership,
  type Stance,
  type Vectors,
} from '@beliefspace/core';
import { statementIdentity } from '@beliefspace/data';
import { createEmbedder, type Embedder, type Model, type RuntimeOptions } from '@beliefspace/encoder';
import { SMALLEST_GROUP } from '@beliefspace/geometry';
import {
  expectedSupport,
  type PlacedPerson,
  type PlacedStatement,
  Predictor,
  type Support,
} from '@beliefspace/prediction';
import { unreadableTexts, warnOfUnreadable } from './language.js';
import { type Prediction, predictionRow } from './prediction.js';
import type { Space } from './space.js';
import { openEncoder, openSpace } from './store/open.js';

const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

export interface LoadOptions extends RuntimeOptions, JobOptions {
  /** Gives the two vectors of each new statement, in place of the space's encoder. */
  beliefsOf?: (statements: string[]) => Promise<Vectors>;
}

/** A vote of someone who need not be in the space. */
export interface NewVote {
  statement: string;
  stance: Stance;
}

export interface GroupSupport extends Support {
  /** Both null in the row for everyone. */
  attribute: string | null;
  group: string | null;
}

/** A saved space in memory, for any number of questions. Its encoder is loaded when the first new text comes. */
export class LoadedSpace {
  readonly predictor: Predictor;
  private readonly people: Map<string, PlacedPerson>;
  private readonly statements: Map<string, PlacedStatement>;
  private encoder?: Promise<{ model: Model; embedder: Embedder }>;

  private constructor(
    private readonly dir: string,
    readonly space: Space,
    private readonly options: LoadOptions,
  ) {
    const { votes, beliefs, stanceModel } = space;
    this.predictor = new Predictor(votes, beliefs, stanceModel);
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
    this.encoder ??= openEncoder(this.dir).then(async (model) => ({
      model,
      embedder: await createEmbedder(model, this.options),
    }));
    return (await this.encoder).embedder.embed(texts, job);
  }

  private async embedBeliefs(statements: string[], job: JobOptions): Promise<Vectors> {
    if (this.options.beliefsOf) {
      const given = await this.options.beliefsOf(statements);
      const { dimensions } = this.space.beliefs;
      if (given.dimensions === dimensions) return given;
      throw new InputError(
        `The vectors have ${given.dimensions} numbers, and the space's have ${dimensions}. Use one encoder.`,
      );
    }
    const beliefs = await this.embed(beliefTexts(statements, this.space.template), job);
    if (this.encoder) warnOfUnreadable(unreadableTexts((await this.encoder).model, statements), statements.length, job);
    return beliefs;
  }

  /** Finds each statement among those with votes, or else places it by its text. */
  async placeStatements(texts: readonly string[], job: JobOptions = this.options): Promise<PlacedStatement[]> {
    const identities = new Map(Array.from(new Set(texts), (text) => [text, statementIdentity(text)]));
    if ([...identities.values()].includes('')) throw new InputError('A statement is blank. Give its text.');
    const unknown = new Map(
      [...identities].filter(([, key]) => !this.statements.has(key)).map(([text, key]) => [key, text.trim()]),
    );
    const placed = new Map<string, PlacedStatement>();
    if (unknown.size > 0) {
      const beliefs = await this.embedBeliefs([...unknown.values()], job);
      for (const [index, key] of [...unknown.keys()].entries())
        placed.set(key, this.predictor.placeStatement(beliefPair(beliefs, index)));
    }
    return texts.map((text) => {
      const key = identities.get(text) as string;
      return (this.statements.get(key) ?? placed.get(key)) as PlacedStatement;
    });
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
  async predict(
    pairs: { person: readonly string[]; statement: readonly string[] },
    newcomers?: ReadonlyMap<string, PlacedPerson>,
    job?: JobOptions,
  ): Promise<Prediction[]> {
    const statements = await this.placeStatements(pairs.statement, job);
    return pairs.person.map((id, row) => {
      const person = newcomers?.get(id) ?? this.people.get(id);
      const prediction = person ? this.predictor.predict(person, statements[row]) : null;
      return predictionRow(id, pairs.statement[row], prediction, person?.historyLength ?? 0, statements[row].hasVotes);
    });
  }

  /** The support to expect for a statement among everyone, and in each group large enough to hide its members' opinions. */
  async support(
    text: string,
    groups: readonly Membership[] = this.space.groups,
    job?: JobOptions,
  ): Promise<GroupSupport[]> {
    const [statement] = await this.placeStatements([text], job);
    const members = new Map<string, PlacedPerson[]>();
    for (const { person: id, attribute, group } of groups) {
      const key = JSON.stringify([attribute, group]);
      const person = this.people.get(id);
      if (!members.has(key)) members.set(key, []);
      if (person) members.get(key)?.push(person);
    }
    return ['[null,null]', ...[...members.keys()].sort(inNaturalOrder)].flatMap((key) => {
      const [attribute, group] = JSON.parse(key);
      const support = expectedSupport(this.predictor, members.get(key) ?? this.predictor.people, statement);
      return support && (group === null || support.people >= SMALLEST_GROUP) ? [{ attribute, group, ...support }] : [];
    });
  }

  /** Frees the encoder. */
  async dispose(): Promise<void> {
    await this.encoder?.then(
      ({ embedder }) => embedder.dispose(),
      () => {},
    );
  }
}
