import { checkSameLength, checkShare } from './check.js';
import { ranks } from './ranks.js';

// In this file an outcome or a prediction above zero is the positive class, so 1/0 and 1/-1 both work.

export function accuracy(outcomes: ArrayLike<number>, predictions: ArrayLike<number>): number {
  checkSameLength(outcomes, predictions);
  let right = 0;
  for (let i = 0; i < outcomes.length; i++) if (outcomes[i] > 0 === predictions[i] > 0) right++;
  return right / outcomes.length;
}

/** The mean F1 of the classes that occur among the outcomes or the predictions, as in scikit-learn. */
export function macroF1(outcomes: ArrayLike<number>, predictions: ArrayLike<number>): number {
  checkSameLength(outcomes, predictions);
  const hits = [0, 0];
  let misses = 0;
  for (let i = 0; i < outcomes.length; i++) {
    if (outcomes[i] > 0 === predictions[i] > 0) hits[outcomes[i] > 0 ? 1 : 0]++;
    else misses++;
  }
  const scores = hits.filter((count) => count + misses > 0).map((count) => (2 * count) / (2 * count + misses));
  return scores.reduce((total, score) => total + score, 0) / scores.length;
}

/** The area under the ROC curve (Mann-Whitney), ties counting half. NaN when only one class occurs. */
export function auc(outcomes: ArrayLike<number>, scores: ArrayLike<number>): number {
  checkSameLength(outcomes, scores);
  const rank = ranks(scores);
  let positives = 0;
  let rankSum = 0;
  for (let i = 0; i < outcomes.length; i++) {
    if (outcomes[i] <= 0) continue;
    positives++;
    rankSum += rank[i];
  }
  return (rankSum - (positives * (positives + 1)) / 2) / (positives * (outcomes.length - positives));
}

function checkProbabilities(outcomes: ArrayLike<number>, probabilities: ArrayLike<number>): void {
  checkSameLength(outcomes, probabilities);
  for (let i = 0; i < probabilities.length; i++) checkShare(probabilities[i], 'A probability');
}

/** The mean of -ln(probability given to the outcome), with probabilities kept above 1e-15. */
export function logLoss(outcomes: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  checkProbabilities(outcomes, probabilities);
  let total = 0;
  for (let i = 0; i < outcomes.length; i++) {
    total -= Math.log(Math.max(outcomes[i] > 0 ? probabilities[i] : 1 - probabilities[i], 1e-15));
  }
  return total / outcomes.length;
}

export interface CalibrationBin {
  count: number;
  /** The mean probability in the bin. */
  predicted: number;
  /** The share of positive outcomes in the bin. */
  observed: number;
}

/** The occupied ones among `count` equal-width bins of probability. */
export function calibrationBins(
  outcomes: ArrayLike<number>,
  probabilities: ArrayLike<number>,
  count = 10,
): CalibrationBin[] {
  checkProbabilities(outcomes, probabilities);
  const bins = Array.from({ length: count }, () => ({ count: 0, predicted: 0, observed: 0 }));
  for (let i = 0; i < outcomes.length; i++) {
    const bin = bins[Math.min(Math.floor(probabilities[i] * count), count - 1)];
    bin.count++;
    bin.predicted += (probabilities[i] - bin.predicted) / bin.count;
    bin.observed += ((outcomes[i] > 0 ? 1 : 0) - bin.observed) / bin.count;
  }
  return bins.filter((bin) => bin.count > 0);
}

/** Expected calibration error: the mean over cases of |predicted - observed| in their bin, of ten. */
export function calibrationError(outcomes: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  const bins = calibrationBins(outcomes, probabilities);
  return bins.reduce((total, bin) => total + bin.count * Math.abs(bin.predicted - bin.observed), 0) / outcomes.length;
}
