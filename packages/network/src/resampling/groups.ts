import { columnMoments, type Random, shuffle, sum, toRows } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { centreScores, residualScores, type Scores } from '../analysis/scores.js';
import { fitWaves } from '../model/fit.js';
import { allPairs, completeGraph, pairValues } from '../model/graph.js';
import type { GroupComparison } from '../result/inference.js';
import { resampledP, testFamily } from './intervals.js';

/** Two groups' residuals. `members` is 0 or 1 for each person in a group, and 2 for the others. */
export interface Groups {
  column: string;
  names: string[];
  size: number;
  members: Uint8Array;
  scores: Scores;
}

/** Takes off each group's own means and spreads, so that only a difference in couplings sets the groups apart. */
export function prepareGroups(answers: Answers, column: string, values: readonly (string | null)[]): Groups {
  const { size } = answers;
  const names = [...new Set(values)].filter((name) => name !== null).sort();
  const members = Uint8Array.from(values, (name) => (name === null ? 2 : names.indexOf(name)));
  const scores = centreScores(residualScores(answers), size, members);
  const squares = new Float64Array(3 * size);
  const counts = [0, 1, 2].map((group) => members.filter((member) => member === group).length);
  const cell = (at: number): number => members[Math.floor(at / size)] * size + (at % size);
  for (const table of scores) for (let at = 0; at < table.length; at++) squares[cell(at)] += table[at] ** 2;
  const spreads = squares.map((total, at) =>
    total > 1e-12 ? Math.sqrt(total / counts[Math.floor(at / size)]) : Infinity,
  );
  return {
    column,
    names,
    size,
    members,
    scores: scores.map((table) => table.map((score, at) => score / spreads[cell(at)])),
  };
}

/** Each group's unpruned couplings, pooled over the waves. */
export function groupCouplings({ size, scores, members }: Groups): Float64Array[] {
  return [0, 1].map((group) => {
    const weights = members.map((member) => Number(member === group));
    const waves = scores.map((table) => columnMoments(table, size, weights));
    return fitWaves({ waves, sharedScalings: true }, completeGraph(size)).couplings;
  });
}

const globalStrength = (couplings: Float64Array): number => sum(couplings.map(Math.abs)) / 2;

/** The difference in global strength, then in each coupling. */
function differences([first, second]: Float64Array[], size: number): number[] {
  return [
    globalStrength(first) - globalStrength(second),
    ...pairValues(
      first.map((coupling, at) => coupling - second[at]),
      size,
    ),
  ];
}

/** The differences after dealing the people of the two groups out anew. */
export function drawPermutation(groups: Groups, random: Random): number[] {
  const dealt = shuffle(
    groups.members.filter((member) => member < 2),
    random,
  );
  let next = 0;
  const members = groups.members.map((member) => (member < 2 ? dealt[next++] : member));
  return differences(groupCouplings({ ...groups, members }), groups.size);
}

export function summariseGroups(groups: Groups, draws: readonly number[][], failed: number): GroupComparison {
  const { column, names, size, members } = groups;
  const couplings = groupCouplings(groups);
  const observed = differences(couplings, size);
  const test = (statistic: (values: number[]) => number): { difference: number; p: number } => {
    const difference = statistic(observed);
    return {
      difference,
      p: resampledP(draws.filter((draw) => Math.abs(statistic(draw)) >= Math.abs(difference)).length, draws.length),
    };
  };
  const edges = testFamily(observed.slice(1), (k) => Float64Array.from(draws, (draw) => draw[k + 1]));
  return {
    column,
    groups: names.map((name, group) => ({
      name,
      people: members.filter((member) => member === group).length,
      globalStrength: globalStrength(couplings[group]),
      couplings: toRows(couplings[group], size),
    })),
    permutations: draws.length + failed,
    failed,
    structure: test((values) => values.slice(1).reduce((most, value) => Math.max(most, Math.abs(value)), 0)),
    globalStrength: test((values) => values[0]),
    edges: allPairs(size).map((pair, k) => ({
      ...pair,
      difference: edges[k].estimate,
      p: edges[k].p,
      adjustedP: edges[k].adjustedP,
    })),
  };
}
