import {
  type BeliefPair,
  beliefPair,
  InputError,
  type Stance,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
} from '@beliefspace/core';
import { type Dissonance, leaning, measureDissonance } from '@beliefspace/dissonance';
import { historyLengths, personVectors } from '@beliefspace/geometry';
import { addScaled, asMatrix } from '@beliefspace/stats';
import { type Calibration, calibrate } from './calibration.js';
import { type Layout, placeBeliefs } from './layout/layout.js';
import { midpoints } from './text/features.js';
import { DraftReader, featuresOf, type Neighbour } from './vote-model/drafts.js';
import { Posteriors } from './vote-model/posterior.js';
import { blend, onlyReading, type Reading, readingsLogit } from './vote-model/readings.js';
import { type Traits, traitsAt } from './vote-model/traits.js';
import { traitsFromVotes, type VoteModel } from './vote-model/vote-model.js';

/** What turns positions in a belief space into a probability of agreeing. */
export interface StanceModel {
  /** Of the leaning, which gives the probability wherever the vote model cannot. */
  calibration: Calibration;
  votes?: {
    model: VoteModel;
    /** Of the model's log-odds, on statements with votes. */
    calibration: Calibration;
    /** Of the leaning and then the log-odds, on statements without. */
    textCalibration: Calibration;
  };
  /** Where present, beliefs lie where their traits put them. Otherwise they lie where the encoder does. */
  layout?: Layout;
}

export interface PlacedPerson {
  vector: Float32Array;
  /** The number of their votes. With none, they have no place. */
  historyLength: number;
  /** Their position among the votes' people, if they have one. */
  index?: number;
  /** Empty without a vote model. */
  traits: Traits;
}

export interface PlacedStatement extends BeliefPair {
  hasVotes: boolean;
  /** Its position among the votes' statements, if it has one. */
  index?: number;
  /** Both empty without a vote model. The traits blend the readings. */
  traits: Traits;
  readings: Reading[];
  /** Of a statement that was placed by its text. */
  neighbours: Neighbour[];
}

/** Statements that nobody has voted on. */
export interface Drafts {
  statements: readonly { text: string; author?: string }[];
  /** Two vectors each, from the space's encoder. */
  beliefs: Vectors;
  /** As given to the vote model. If it had some and these are absent, the probabilities rest on the beliefs alone. */
  frozen?: readonly Vectors[];
}

export interface StancePrediction extends Dissonance {
  pAgree: number;
}

const NO_TRAITS = new Float64Array(0);

/** Predicts stances in the space that `votes` and their `beliefs`, from any encoder, make up. */
export class Predictor {
  /** In the order of the votes' lists. */
  readonly people: PlacedPerson[];
  readonly statements: PlacedStatement[];
  /** Undefined without a vote model. */
  readonly posteriors?: Posteriors;
  private draftReader?: DraftReader;

  constructor(
    readonly votes: Votes,
    readonly beliefs: Vectors,
    readonly model: StanceModel,
  ) {
    const fitted = model.votes?.model;
    const vectors = personVectors(votes, beliefs);
    const voted = new Set(voteColumns(votes).statement);
    this.posteriors = fitted && new Posteriors(votes, fitted);
    this.people = Array.from(historyLengths(votes), (historyLength, index) => ({
      vector: vectorAt(vectors, index),
      historyLength,
      index,
      traits: fitted ? traitsAt(fitted.people, fitted.size, index) : NO_TRAITS,
    }));
    this.statements = votes.statements.map((_, index) => {
      const traits = fitted ? traitsAt(fitted.statements, fitted.size, index) : NO_TRAITS;
      const readings = fitted ? onlyReading(traits) : [];
      return { ...beliefPair(beliefs, index), hasVotes: voted.has(index), index, traits, readings, neighbours: [] };
    });
  }

  /** Undefined without a vote model. */
  get reader(): DraftReader | undefined {
    const fitted = this.model.votes?.model;
    this.draftReader ??= fitted && new DraftReader(this.votes, fitted);
    return this.draftReader;
  }

  /** Places statements by their texts and authors. `checkDirection` can then refine the places. */
  placeStatements({ statements, beliefs, frozen }: Drafts): PlacedStatement[] {
    const fitted = this.model.votes?.model;
    const vectors = fitted?.readsBeliefs ? [midpoints(beliefs)] : frozen;
    const fits = (table: Vectors | undefined, count: number, dimensions: number): boolean =>
      table?.count === count * statements.length && table.dimensions === dimensions;
    if (
      !fits(beliefs, 2, this.beliefs.dimensions) ||
      (vectors && fitted?.vectors.some(({ dimensions }, i) => !fits(vectors[i], 1, dimensions)))
    ) {
      throw new InputError("Give each statement two beliefs and its frozen vectors, from the space's own encoders.");
    }
    const read = fitted && vectors && this.reader?.read(featuresOf(this.votes, { ...fitted, vectors }, statements));
    return statements.map((_, row) => {
      const own = beliefPair(beliefs, row);
      if (read) return this.placeReadings(own, onlyReading(read[row].traits), read[row].neighbours);
      return { ...own, hasVotes: false, traits: NO_TRAITS, readings: [], neighbours: [] };
    });
  }

  /** Places one statement by its beliefs alone. */
  placeStatement({ agree, disagree }: BeliefPair): PlacedStatement {
    const beliefs = asMatrix(Float32Array.of(...agree, ...disagree), agree.length);
    return this.placeStatements({ statements: [{ text: '' }], beliefs })[0];
  }

  /** A statement without votes that has the topic of `beliefs`, and these readings. */
  placeReadings(beliefs: BeliefPair, readings: Reading[], neighbours: Neighbour[]): PlacedStatement {
    const { layout } = this.model;
    const { agree, disagree } = layout ? placeBeliefs(layout, beliefs, readings) : beliefs;
    return { agree, disagree, hasVotes: false, traits: blend(readings), readings, neighbours };
  }

  /** Places a new person by their votes, without changing the space. */
  placePerson(given: readonly { statement: PlacedStatement; stance: Stance }[]): PlacedPerson {
    const odd = given.find(({ stance }) => stance !== 1 && stance !== -1);
    if (odd) throw new InputError(`A stance is 1 for agree or -1 for disagree, not ${JSON.stringify(odd.stance)}.`);
    // A fixed order, so that the order of a file's rows does not change the rounding.
    const history = given.toSorted((a, b) => a.statement.agree[0] - b.statement.agree[0]);
    const vector = new Float32Array(this.beliefs.dimensions);
    for (const { statement, stance } of history) {
      addScaled(vector, stance > 0 ? statement.agree : statement.disagree, 1 / history.length);
    }
    const fitted = this.model.votes?.model;
    const votes = history.flatMap(({ statement: { traits }, stance }) => (traits.length ? { traits, stance } : []));
    return { vector, historyLength: history.length, traits: fitted ? traitsFromVotes(fitted, votes) : NO_TRAITS };
  }

  /** Null for a person with no history. */
  predict(person: PlacedPerson, statement: PlacedStatement): StancePrediction | null {
    if (person.historyLength === 0) return null;
    const dissonance = measureDissonance(person.vector, statement);
    const { calibration, votes } = this.model;
    let pAgree: number;
    if (!votes || statement.readings.length === 0) pAgree = calibrate(calibration, leaning(dissonance));
    else {
      const logit = readingsLogit(person.traits, statement.readings);
      pAgree = statement.hasVotes
        ? calibrate(votes.calibration, logit)
        : calibrate(votes.textCalibration, leaning(dissonance), votes.model.textSlope * logit);
    }
    return Object.assign(dissonance, { pAgree });
  }
}
