import { indexRows, rowsOf, type Votes, voteColumns } from '@beliefspace/core';
import { range } from '@beliefspace/stats';

/** The simulated people who stand for the distribution that all are drawn from. */
const CANDIDATES = 2000;

type Chance = (person: number, statement: number) => number;

/**
 * The best prediction that the `seen` votes allow: Bayes's rule, given the simulator's true `chance` for every statement
 * and kind of person. Only which kind a person is must come from their votes. No amount of training beats it.
 */
export function bestPossible(seen: Votes, chance: Chance): Chance {
  const { person, statement, stance } = voteColumns(seen);
  const byPerson = indexRows(person, seen.people.length);
  const candidates = Array.from(range(Math.min(CANDIDATES, seen.people.length)));
  const posteriorOf = (voter: number): number[] => {
    const logLikelihoods = candidates.map((other) =>
      rowsOf(byPerson, voter).reduce((sum, row) => {
        const p = chance(other, statement[row]);
        return sum + Math.log(stance[row] > 0 ? p : 1 - p);
      }, 0),
    );
    const most = Math.max(...logLikelihoods);
    const weights = logLikelihoods.map((value) => Math.exp(value - most));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  };
  const posteriors: number[][] = [];
  return (voter, index) => {
    posteriors[voter] ??= posteriorOf(voter);
    return posteriors[voter].reduce((sum, weight, other) => sum + weight * chance(other, index), 0);
  };
}
