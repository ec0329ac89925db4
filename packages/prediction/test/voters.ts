import { createVectors, createVotes, vectorAt } from '@beliefspace/core';
import { createRandom, sigmoid } from '@beliefspace/stats';

/** Simulated votes with known probabilities, and belief vectors whose topic tells each statement's lean, with noise. */
export function simulate(people, statements, seed) {
  const random = createRandom(seed);
  const positions = Array.from({ length: people }, () => 1.5 * random.normal());
  const beliefs = createVectors(2 * statements, 12);
  const leans = Array.from({ length: statements }, (_, index) => {
    const topic = Array.from({ length: 11 }, () => random.normal());
    vectorAt(beliefs, 2 * index).set([...topic, 0.5]);
    vectorAt(beliefs, 2 * index + 1).set([...topic, -0.5]);
    return { slope: topic[0] + 0.4 * random.normal(), appeal: 0.5 + 0.5 * random.normal() };
  });
  const chance = (person, statement) => sigmoid(leans[statement].appeal + positions[person] * leans[statement].slope);
  const cells = positions.flatMap((_, p) => leans.map((_, s) => [p, s])).filter(() => random.uniform() < 0.4);
  const votes = createVotes(
    [...positions.keys()].map(String),
    leans.map((_, s) => ({ id: `${s}`, text: `s${s}` })),
    {
      person: Int32Array.from(cells, ([p]) => p),
      statement: Int32Array.from(cells, ([, s]) => s),
      stance: Int8Array.from(cells, ([p, s]) => (random.uniform() < chance(p, s) ? 1 : -1)),
    },
  );
  // All that can be known of a statement without its votes.
  const chanceFromText = (person, statement) => sigmoid(0.5 + positions[person] * vectorAt(beliefs, 2 * statement)[0]);
  return { votes, beliefs, chance, chanceFromText };
}

/** Sixty simulated people, from 1.5 down to -1.5 on one axis, vote on every statement by its lean. */
export function voteBy(count, leanOf, describe = (s) => ({ text: `s${s}` })) {
  const random = createRandom(5);
  const person = Int32Array.from({ length: 60 * count }, (_, row) => row % 60);
  const statement = person.map((_, row) => Math.floor(row / 60));
  const stance = Int8Array.from(person, (who, row) =>
    random.uniform() < sigmoid((1.5 - who / 19.7) * leanOf(statement[row])) ? 1 : -1,
  );
  const statements = Array.from({ length: count }, (_, s) => ({ id: `${s}`, ...describe(s, leanOf(s)) }));
  return createVotes([...Array(60).keys()].map(String), statements, { person, statement, stance });
}
