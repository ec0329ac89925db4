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
import { addScaled, historyLengths, personVectors } from '@beliefspace/geometry';
import { type Calibration, calibrate } from './calibration.js';
import { type Traits, traitLogit, traitsAt } from './vote-model/traits.js';
import { traitsFromText, traitsFromVotes, type VoteModel } from './vote-model/vote-model.js';

/** What turns positions in a belief space into a probability of agreeing. */
export interface StanceModel {
  /** For statements without votes. Its scores are the leaning and then, with a vote model, that model's log-odds. */
  calibration: Calibration;
  /** Where present, it alone gives the probability on statements that have votes. */
  votes?: { model: VoteModel; calibration: Calibration };
}

export interface PlacedPerson {
  vector: Float32Array;
  /** The number of their votes. With none, they have no place. */
  historyLength: number;
  /** Empty without a vote model. */
  traits: Traits;
}

export interface PlacedStatement extends BeliefPair {
  hasVotes: boolean;
  /** Empty without a vote model. */
  traits: Traits;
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
  private readonly dimensions: number;

  constructor(
    votes: Votes,
    beliefs: Vectors,
    readonly model: StanceModel,
  ) {
    const fitted = model.votes?.model;
    const vectors = personVectors(votes, beliefs);
    const voted = new Set(voteColumns(votes).statement);
    this.dimensions = beliefs.dimensions;
    this.people = Array.from(historyLengths(votes), (historyLength, index) => ({
      vector: vectorAt(vectors, index),
      historyLength,
      traits: fitted ? traitsAt(fitted.people, fitted.size, index) : NO_TRAITS,
    }));
    this.statements = votes.statements.map((_, index) => ({
      ...beliefPair(beliefs, index),
      hasVotes: voted.has(index),
      traits: fitted ? traitsAt(fitted.statements, fitted.size, index) : NO_TRAITS,
    }));
  }

  /** Places a statement that nobody has voted on. */
  placeStatement(beliefs: BeliefPair): PlacedStatement {
    const fitted = this.model.votes?.model;
    return { ...beliefs, hasVotes: false, traits: fitted ? traitsFromText(fitted, beliefs) : NO_TRAITS };
  }

  /** Places a new person by their votes, without changing the space. */
  placePerson(given: readonly { statement: PlacedStatement; stance: Stance }[]): PlacedPerson {
    const odd = given.find(({ stance }) => stance !== 1 && stance !== -1);
    if (odd) throw new InputError(`A stance is 1 for agree or -1 for disagree, not ${JSON.stringify(odd.stance)}.`);
    // A fixed order, so that the order of a file's rows does not change the rounding.
    const history = given.toSorted((a, b) => a.statement.agree[0] - b.statement.agree[0]);
    const vector = new Float32Array(this.dimensions);
    for (const { statement, stance } of history) {
      addScaled(vector, stance > 0 ? statement.agree : statement.disagree, 1 / history.length);
    }
    const fitted = this.model.votes?.model;
    const votes = history.map(({ statement, stance }) => ({ traits: statement.traits, stance }));
    return { vector, historyLength: history.length, traits: fitted ? traitsFromVotes(fitted, votes) : NO_TRAITS };
  }

  /** Null for a person with no history. */
  predict(person: PlacedPerson, statement: PlacedStatement): StancePrediction | null {
    if (person.historyLength === 0) return null;
    const dissonance = measureDissonance(person.vector, statement);
    const { calibration, votes } = this.model;
    let pAgree: number;
    if (!votes) pAgree = calibrate(calibration, leaning(dissonance));
    else if (statement.hasVotes) pAgree = calibrate(votes.calibration, traitLogit(person.traits, statement.traits));
    else pAgree = calibrate(calibration, leaning(dissonance), traitLogit(person.traits, statement.traits));
    return Object.assign(dissonance, { pAgree });
  }
}
