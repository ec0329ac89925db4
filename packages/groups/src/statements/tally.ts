import { type Votes, voteColumns } from '@beliefspace/core';

/** How some people answered one statement. */
export interface Tally {
  agree: number;
  disagree: number;
  pass: number;
}

/** How many answered, passes included. */
export const answered = ({ agree, disagree, pass }: Tally): number => agree + disagree + pass;

/** How many took this side. */
export const onSide = (tally: Tally, stance: number): number => (stance > 0 ? tally.agree : tally.disagree);

export const addTallies = (tallies: readonly Tally[]): Tally =>
  tallies.reduce((a, b) => ({ agree: a.agree + b.agree, disagree: a.disagree + b.disagree, pass: a.pass + b.pass }), {
    agree: 0,
    disagree: 0,
    pass: 0,
  });

/** The voters, then those who only ever passed. */
export const everyone = ({ people, passes }: Votes): readonly string[] =>
  passes ? [...people, ...passes.abstainers] : people;

/** For each statement, the tally of each of `count` groups. `groupOf` gives a person's group, or -1. */
export function tallyByGroup(votes: Votes, count: number, groupOf: (person: number) => number): Tally[][] {
  const counts = new Int32Array(3 * count * votes.statements.length);
  const add = (person: number, statement: number, answer: number): void => {
    const group = groupOf(person);
    if (group >= 0) counts[3 * (statement * count + group) + answer]++;
  };
  const { person, statement, stance } = voteColumns(votes);
  for (let row = 0; row < stance.length; row++) add(person[row], statement[row], stance[row] > 0 ? 0 : 1);
  const { passes } = votes;
  for (let row = 0; passes && row < passes.person.length; row++) add(passes.person[row], passes.statement[row], 2);
  const tallyAt = (at: number): Tally => ({ agree: counts[at], disagree: counts[at + 1], pass: counts[at + 2] });
  return votes.statements.map((_, s) => Array.from({ length: count }, (_, group) => tallyAt(3 * (s * count + group))));
}

/** Each statement's tally among everyone. */
export const tallyVotes = (votes: Votes): Tally[] => tallyByGroup(votes, 1, () => 0).flat();
