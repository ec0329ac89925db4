import { testMean } from './clustered.js';
import type { Evaluation, HeldOutPredictions } from './evaluation.js';

/** A smaller fall in log loss would change no decision. */
const LEAST_USEFUL_GAIN = 0.005;

/** Compares `pAgree` with each baseline's probabilities on the same votes, and reports the least favourable comparison. */
export function judgeText(
  { stance, statement, pAgree }: HeldOutPredictions,
  baselines: Record<string, Float64Array>,
): Pick<Evaluation, 'verdict' | 'textGain'> {
  const logChance = (p: number, row: number): number => Math.log(Math.max(stance[row] > 0 ? p : 1 - p, 1e-15));
  const gains = Object.entries(baselines).flatMap(([baseline, theirs]) => {
    const differences = pAgree.map((p, row) => logChance(p, row) - logChance(theirs[row], row));
    const test = testMean(differences, [statement]);
    return test ? { baseline, estimate: test.estimate, lower: test.lower, upper: test.upper } : [];
  });
  if (gains.length < Object.keys(baselines).length) return { verdict: 'unclear', textGain: null };
  const textGain = gains.reduce((least, gain) => (gain.lower < least.lower ? gain : least));
  if (textGain.lower > 0) return { verdict: 'useful', textGain };
  return { verdict: textGain.upper < LEAST_USEFUL_GAIN ? 'useless' : 'unclear', textGain };
}
