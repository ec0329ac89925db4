import { backSolve, createRandom, mean, quantileSorted, type Random, sigmoid } from '@beliefspace/stats';
import { closeNeighbours, relationOf, reworded } from './direction.js';
import type { PlacedPerson, PlacedStatement, Predictor } from './predictor.js';
import type { Reading } from './vote-model/readings.js';
import { traitLogit } from './vote-model/traits.js';

export interface Support {
  /** The number of people with a history. */
  people: number;
  /** Their mean probability of agreeing. */
  expected: number;
  /** Where their share in agreement should lie, 90 times in 100. Null without a vote model. */
  interval: [number, number] | null;
}

/** What a prediction mostly rests on. `none` is a draft so far from every voted statement that its text tells nothing. */
export type Basis = 'votes' | 'rewording' | 'text' | 'none';

const DRAWS = 400;
/** Of a larger group, this many people stand for all. */
const MOST_PEOPLE = 2000;

export function basisOf(predictor: Predictor, { hasVotes, neighbours }: PlacedStatement): Basis {
  if (hasVotes) return 'votes';
  if (neighbours.some((neighbour) => ['same', 'opposite'].includes(relationOf(neighbour)))) return 'rewording';
  return neighbours.length > 0 && predictor.reader?.isOffTopic(neighbours) ? 'none' : 'text';
}

/** Gives the errors of a reading's traits, for each draw. */
type Errors = (draw: number) => ArrayLike<number>;

function independentErrors({ traits }: Reading, random: Random): Errors {
  return () => traits.slice(traits.length / 2).map((variance) => Math.sqrt(variance) * random.normal());
}

function shareInterval(
  members: readonly PlacedPerson[],
  readings: readonly Reading[],
  errors: readonly Errors[],
  random: Random,
): number[] {
  const shares: number[] = [];
  for (const [i, { weight, sign, traits }] of readings.entries()) {
    for (let draw = 0; draw < Math.round(weight * DRAWS); draw++) {
      // The error stands in for the variances of the statement's traits.
      const error = errors[i](draw);
      const drawn = traits.map((trait, k) => (k < error.length ? trait + error[k] : 0));
      let agreeing = 0;
      for (const person of members) if (random.uniform() < sigmoid(sign * traitLogit(person.traits, drawn))) agreeing++;
      shares.push(agreeing / members.length);
    }
  }
  const sorted = Float64Array.from(shares).sort();
  return [0.05, 0.95].map((probability) => quantileSorted(sorted, probability));
}

/**
 * The support to expect for a statement among some people, or null if none has a history. For the interval the traits
 * are drawn, and each person votes by chance. Those of a voted statement come from its posterior. Those from a text take
 * the errors that texts made on the voted statements. If direction was not checked, the interval also holds both
 * readings of the nearest one.
 */
export function expectedSupport(
  predictor: Predictor,
  group: readonly PlacedPerson[],
  statement: PlacedStatement,
): Support | null {
  const members = group.filter(({ historyLength }) => historyLength > 0);
  if (members.length === 0) return null;
  const expected = mean(members.flatMap((person) => predictor.predict(person, statement)?.pAgree ?? []));
  const { posteriors, model } = predictor;
  const { readings } = statement;
  if (!posteriors || !model.votes || readings.length === 0) return { people: members.length, expected, interval: null };
  const { size, residuals } = model.votes.model;
  const random = createRandom(1);
  const sample = members.filter((_, i) => i % Math.ceil(members.length / MOST_PEOPLE) === 0);
  const factor = statement.hasVotes && posteriors.factor('statement', statement);
  const first: Errors = factor
    ? () => backSolve(factor, size, new Float64Array(size).map(random.normal))
    : (draw) => residuals[draw % residuals.length];
  const errors = readings.map((reading, i) => (i === 0 ? first : independentErrors(reading, random)));
  const ends = [expected, ...shareInterval(sample, readings, errors, random)];
  const [nearest] = closeNeighbours(statement);
  if (nearest && !nearest.relation) {
    const reading: Reading = { weight: 1, sign: 1, traits: reworded(predictor.statements[nearest.statement].traits) };
    const same = shareInterval(sample, [reading], [independentErrors(reading, random)], random);
    ends.push(...same, ...same.map((share) => 1 - share));
  }
  return { people: members.length, expected, interval: [Math.min(...ends), Math.max(...ends)] };
}
