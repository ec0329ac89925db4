import { columnMoments, type Moments } from '@beliefspace/stats';
import type { Completed } from '../missing/imputation.js';
import type { Answers } from './answers.js';

/** One table of people by items per wave. */
export type Scores = Float64Array[];

/** Each wave's answers. */
function waveScores({ people, waves, size, values }: Answers): Scores {
  return Array.from({ length: waves }, (_, wave) => {
    const table = new Float64Array(people * size);
    for (let person = 0; person < people; person++) {
      for (let i = 0; i < size; i++) table[person * size + i] = values[(person * waves + wave) * size + i];
    }
    return table;
  });
}

/** Takes each group's means off each wave, in place. `groups` numbers each person's group from 0. */
export function centreScores(scores: Scores, size: number, groups?: ArrayLike<number>): Scores {
  const people = scores[0].length / size;
  const counts: number[] = [];
  for (let person = 0; person < people; person++) {
    const group = groups?.[person] ?? 0;
    counts[group] = (counts[group] ?? 0) + 1;
  }
  for (const table of scores) {
    const means = new Float64Array(counts.length * size);
    for (let person = 0; person < people; person++) {
      const group = groups?.[person] ?? 0;
      for (let i = 0; i < size; i++) means[group * size + i] += table[person * size + i] / counts[group];
    }
    for (let person = 0; person < people; person++) {
      const group = groups?.[person] ?? 0;
      for (let i = 0; i < size; i++) table[person * size + i] -= means[group * size + i];
    }
  }
  return scores;
}

/** The residuals of each item's regression on person and wave. A single wave keeps its person differences. */
export function residualScores(answers: Answers): Scores {
  const scores = centreScores(waveScores(answers), answers.size);
  for (let at = 0; answers.waves > 1 && at < scores[0].length; at++) {
    let total = 0;
    for (const table of scores) total += table[at];
    for (const table of scores) table[at] -= total / answers.waves;
  }
  return scores;
}

/** Answers centred by wave and arm. They keep the person means, so the spacing of the waves does not shape them. */
export function spreadScores(answers: Answers, arms: ArrayLike<number>): Scores {
  return centreScores(waveScores(answers), answers.size, arms);
}

/**
 * The moments of each wave's scores. Filled-in gaps lack their spread, so it is added, passed through the same centring:
 * `personShare` is how much of every wave's answer a score takes off, 1 / waves for residuals.
 */
function scoreMoments({ waves, size, gaps }: Completed, scores: Scores, personShare: number): Moments[] {
  return scores.map((table, wave) => {
    const moments = columnMoments(table, size);
    for (let a = 0; gaps && a < waves * size; a++) {
      const left = Number(Math.floor(a / size) === wave) - personShare;
      for (let b = 0; left !== 0 && b < waves * size; b++) {
        const right = Number(Math.floor(b / size) === wave) - personShare;
        moments.covariance[(a % size) * size + (b % size)] +=
          left * right * gaps.expected.uncertainty[a * waves * size + b];
      }
    }
    return moments;
  });
}

export function residualMoments(completed: Completed): Moments[] {
  return scoreMoments(completed, residualScores(completed), completed.waves > 1 ? 1 / completed.waves : 0);
}

export function spreadMoments(completed: Completed, arms: ArrayLike<number>): Moments[] {
  return scoreMoments(completed, spreadScores(completed, arms), 0);
}
