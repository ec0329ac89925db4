import { createRandom, mean, quantileSorted, sigmoid } from '@beliefspace/stats';
import type { PlacedPerson, PlacedStatement, Predictor } from './predictor.js';
import { traitLogit } from './vote-model/traits.js';

export interface Support {
  /** The number of people with a history. */
  people: number;
  /** Their mean probability of agreeing. */
  expected: number;
  /** Where their share in agreement should lie, 90 times in 100. Null without a vote model, or given actual votes. */
  interval: [number, number] | null;
}

/**
 * The support to expect for a statement among some people, or null if none has a history. The interval replays, on
 * this statement, the surprises that other statements held for the vote model, and lets each person vote by chance.
 */
export function expectedSupport(
  predictor: Predictor,
  group: readonly PlacedPerson[],
  statement: PlacedStatement,
): Support | null {
  const members = group.filter(({ historyLength }) => historyLength > 0);
  if (members.length === 0) return null;
  const expected = mean(members.flatMap((person) => predictor.predict(person, statement)?.pAgree ?? []));
  const surprises = predictor.model.votes?.model.surprises;
  if (!surprises || statement.hasVotes) return { people: members.length, expected, interval: null };
  const random = createRandom(1);
  const shares = Float64Array.from(surprises, (surprise) => {
    // The surprise stands in for the variances of the statement's traits.
    const traits = statement.traits.map((trait, i) => (i < surprise.length ? trait + surprise[i] : 0));
    return mean(members.map((person) => Number(random.uniform() < sigmoid(traitLogit(person.traits, traits)))));
  }).sort();
  const [low, high] = [0.05, 0.95].map((probability) => quantileSorted(shares, probability));
  return { people: members.length, expected, interval: [Math.min(low, expected), Math.max(high, expected)] };
}
