import { createVotes, InputError, type Membership, type Statement, type Votes } from '@beliefspace/core';
import { createRandom, type Random, range, shuffle, sigmoid } from '@beliefspace/stats';
import { ENDINGS, MANNERS, OPENINGS, PROPOSALS } from './wording.js';

export interface VoterSimulationOptions {
  /** Default 300. */
  people?: number;
  /** At most 81,920. Default 100. */
  statements?: number;
  /** At most half of people x statements. Default: 20 a person. */
  votes?: number;
  /** Whether a few people and statements take most votes, as on a debate site. Default false. */
  longTailed?: boolean;
  /** Default 1. */
  seed?: number;
}

export interface SimulatedVoters {
  votes: Votes;
  /** Each person's camp, `Left` or `Right`. */
  groups: Membership[];
  /** Each person's true place on the economic and the cultural axis. */
  ideology: [number, number][];
  /** The true probability of agreeing, for positions in the votes' lists. */
  chance(person: number, statement: number): number;
}

const PHRASINGS = OPENINGS.length * MANNERS.length * ENDINGS.length;
/** The log-odds of agreeing gained per unit of ideology along a statement's lean. */
const CONVICTION = 2.5;

function wordStatements(count: number, random: Random): Statement[] {
  const phrasings = PROPOSALS.map(() => shuffle(range(PHRASINGS), random));
  return Array.from({ length: count }, (_, index) => {
    const { text, category } = PROPOSALS[index % PROPOSALS.length];
    let rest = phrasings[index % PROPOSALS.length][Math.floor(index / PROPOSALS.length)];
    const [opening, manner, ending] = [OPENINGS, MANNERS, ENDINGS].map((words) => {
      const word = words[rest % words.length];
      rest = Math.floor(rest / words.length);
      return word;
    });
    return { id: String(index), text: `${[opening, manner, text, ending].filter(Boolean).join(' ')}.`, category };
  });
}

/**
 * Simulated voters of known ideology. Each statement words one of twenty proposals, whose lean decides who agrees:
 * P(agree) = logistic(2.5 ideology . lean + the statement's appeal + the person's agreeableness).
 */
export function simulateVoters(options: VoterSimulationOptions = {}): SimulatedVoters {
  const { people = 300, statements = 100, votes = 20 * people, longTailed = false, seed = 1 } = options;
  if (statements > PROPOSALS.length * PHRASINGS || votes > (people * statements) / 2) {
    throw new InputError(
      `Simulate at most ${PROPOSALS.length * PHRASINGS} statements, and at most half of people x statements votes.`,
    );
  }
  const random = createRandom(seed);
  const worded = wordStatements(statements, random);
  const appeal = worded.map(() => 0.4 * random.normal());
  const camps = Array.from({ length: people }, () => (random.uniform() < 0.5 ? -1 : 1));
  const ideology = camps.map((camp): [number, number] => [
    0.8 * camp + 0.6 * random.normal(),
    0.8 * camp + 0.6 * random.normal(),
  ]);
  const agreeableness = camps.map(() => 0.4 * random.normal());

  // The first votes reach every person and every statement. Cubing a uniform draw gives the rest a power-law tail.
  const pick = (count: number, turn: number): number =>
    turn < count ? turn : Math.floor(count * random.uniform() ** (longTailed ? 3 : 1));
  const order = shuffle(range(statements), random);
  const cells = new Set<number>();
  for (let turn = 0; cells.size < votes; turn++)
    cells.add(pick(people, turn) * statements + order[pick(statements, turn)]);
  const sorted = Float64Array.from(cells).sort();
  const person = Int32Array.from(sorted, (cell) => Math.floor(cell / statements));
  const statement = Int32Array.from(sorted, (cell) => cell % statements);
  const chance = (voter: number, index: number): number => {
    const { lean } = PROPOSALS[index % PROPOSALS.length];
    const pull = CONVICTION * (ideology[voter][0] * lean[0] + ideology[voter][1] * lean[1]);
    return sigmoid(pull + appeal[index] + agreeableness[voter]);
  };
  const stance = Int8Array.from(person, (voter, row) => (random.uniform() < chance(voter, statement[row]) ? 1 : -1));

  const ids = camps.map((_, index) => `p${index + 1}`);
  return {
    votes: createVotes(ids, worded, { person, statement, stance }),
    groups: ids.map((id, index) => ({ person: id, attribute: 'Camp', group: camps[index] < 0 ? 'Left' : 'Right' })),
    ideology,
    chance,
  };
}
