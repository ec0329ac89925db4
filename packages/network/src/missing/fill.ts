import { backSolve, type Random } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { type Factored, factorBlock, factorModel, guessGaps, type Normal } from './conditional.js';
import { findPatterns } from './patterns.js';

/** Fills the gaps with their expected values under a model or, given `random`, with draws around those. */
export function impute(answers: Answers, normal: Normal | Factored, random?: Random): Answers {
  const model = factorModel(normal);
  const { size } = model;
  const values = answers.values.slice();
  const block = new Float64Array(size * size);
  const [guess, noise] = [0, 1].map(() => new Float64Array(size));
  for (const { gaps, seen, rows } of findPatterns(values, size)) {
    const m = gaps.length;
    factorBlock(model.precision, size, gaps, block);
    for (const index of rows) {
      const row = values.subarray(index * size, (index + 1) * size);
      for (const gap of gaps) row[gap] = 0;
      guessGaps(model, gaps, block, row, (seen.at(-1) ?? 0) + 1, guess);
      for (let a = 0; random && a < m; a++) noise[a] = random.normal();
      if (random) backSolve(block, m, noise);
      for (let a = 0; a < m; a++) row[gaps[a]] = guess[a] + noise[a];
    }
  }
  return { ...answers, values };
}
