import { columnMoments, type Moments } from '@beliefspace/stats';
import type { Completed } from '../missing/imputation.js';
import { type Answers, centreAnswers } from './answers.js';

/** One table of people by items per wave. */
export type Scores = Float64Array[];

/** Each wave's answers. */
export function waveScores({ people, waves, size, values }: Answers): Scores {
  return Array.from({ length: waves }, (_, wave) => {
    const table = new Float64Array(people * size);
    for (let person = 0; person < people; person++) {
      for (let i = 0; i < size; i++) table[person * size + i] = values[(person * waves + wave) * size + i];
    }
    return table;
  });
}

/** The residuals of each item's regression on person and wave. A single wave keeps its person differences. */
export function residualScores(answers: Answers): Scores {
  const scores = waveScores(centreAnswers(answers));
  for (let at = 0; answers.waves > 1 && at < scores[0].length; at++) {
    let total = 0;
    for (const table of scores) total += table[at];
    for (const table of scores) table[at] -= total / answers.waves;
  }
  return scores;
}

/**
 * The moments of each wave's scores. Filled-in gaps lack their spread, so it is added, passed through the same centring:
 * `personShare` is how much of every wave's answer a score takes off, 1 / waves for residuals.
 */
function scoreMoments({ waves, size, gaps, weights }: Completed, scores: Scores, personShare: number): Moments[] {
  return scores.map((table, wave) => {
    const moments = columnMoments(table, size, weights);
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

/** Of answers centred by wave and arm. They keep the person means, so the spacing of the waves does not shape them. */
export function spreadMoments(completed: Completed, arms: ArrayLike<number>): Moments[] {
  return scoreMoments(completed, waveScores(centreAnswers(completed, arms)), 0);
}
