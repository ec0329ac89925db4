import { beliefOf, createVectors, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { SMALLEST_GROUP } from '../grouping.js';
import type { Tally } from '../statements/tally.js';

/** The beliefs that name the two ends of an axis, most telling first. */
export interface AxisEnds {
  low: number[];
  high: number[];
}

const PER_END = 3;

/** Each belief at the mean of the people who hold it, and one imagined holder at the centre. */
export function placeBeliefs(votes: Votes, people: Vectors): Vectors {
  const { person, statement, stance } = voteColumns(votes);
  const size = people.dimensions;
  const beliefs = createVectors(2 * votes.statements.length, size);
  const holders = new Int32Array(beliefs.count).fill(1);
  for (let row = 0; row < stance.length; row++) {
    const belief = beliefOf(statement[row], stance[row]);
    holders[belief]++;
    for (let i = 0; i < size; i++) beliefs.values[belief * size + i] += people.values[person[row] * size + i];
  }
  return { ...beliefs, values: beliefs.values.map((total, at) => total / holders[Math.floor(at / size)]) };
}

/**
 * Names an axis by the statements whose two sides lie most surely apart on it, by z, given the axis's standard deviation
 * `spread`. Each names the end that agrees with it, until that end has enough.
 */
export function axisEnds(
  place: (belief: number) => number,
  spread: number,
  tallies: ReadonlyMap<number, Tally>,
): AxisEnds {
  const ranked = [...tallies]
    .filter(([, { agree, disagree }]) => Math.min(agree, disagree) >= SMALLEST_GROUP)
    .map(([statement, { agree, disagree }]) => {
      const gap = place(beliefOf(statement, 1)) - place(beliefOf(statement, -1));
      return { statement, gap, z: Math.abs(gap) / (spread * Math.sqrt(1 / agree + 1 / disagree)) };
    })
    .filter(({ z }) => z > 2)
    .sort((a, b) => b.z - a.z);
  const ends: AxisEnds = { low: [], high: [] };
  for (const { statement, gap } of ranked.slice(0, 2 * PER_END)) {
    const [own, other] = gap > 0 ? [ends.high, ends.low] : [ends.low, ends.high];
    if (own.length < PER_END) own.push(beliefOf(statement, 1));
    else other.push(beliefOf(statement, -1));
  }
  return ends;
}
