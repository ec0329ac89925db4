import type { Evaluation, FoldSummary, PredictionBreakdown } from '@beliefspace/prediction';
import { curves } from '../charts/curves.js';
import { ranking } from '../charts/ranking.js';
import { fixed } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { Row } from '../kit/table.js';

/** A mean and a standard deviation for each figure that some method has. */
function summaryRows<M extends { method: string }>(
  methods: readonly M[],
  columns: Record<string, (method: M) => FoldSummary | null>,
): Row[] {
  const cells = Object.entries(columns)
    .flatMap(([heading, summary]) => [
      { heading, value: (method: M) => summary(method)?.mean ?? null },
      { heading: `${heading} SD`, value: (method: M) => summary(method)?.sd ?? null },
    ])
    .filter(({ value }) => methods.some((method) => value(method) !== null));
  return methods.map((method) => ({
    Method: method.method,
    ...Object.fromEntries(cells.map(({ heading, value }) => [heading, value(method)])),
  }));
}

/** Tables 1 and 2 of Lee et al. (2024), and the calibration. */
export function scoresSection(evaluation: Evaluation, { calibration }: PredictionBreakdown): Section {
  const { stances, triplets, calibrationError } = evaluation;
  return {
    title: 'Scores',
    blocks: [
      {
        name: 'stances',
        title: 'Predicting stances on unseen statements',
        caption: 'Means and standard deviations over the folds. Lower log loss is better.',
        rows: summaryRows(stances, {
          Accuracy: (row) => row.accuracy,
          'Macro F1': (row) => row.macroF1,
          AUC: (row) => row.auc,
          'Log loss': (row) => row.logLoss,
        }),
        shown: stances.length,
      },
      ranking({
        name: 'macro-f1',
        title: 'Macro F1 by method',
        caption: 'Lines reach one standard deviation over the folds to each side.',
        rows: stances.flatMap(({ method, macroF1 }) => {
          if (!macroF1) return [];
          const { mean, sd } = macroF1;
          return { Method: method, 'Macro F1': mean, Low: mean - (sd ?? 0), High: mean + (sd ?? 0) };
        }),
        label: 'Method',
        x: 'Macro F1',
        interval: ['Low', 'High'],
        mark: 'dot',
      }),
      curves({
        name: 'calibration',
        title: 'Calibration',
        caption: `On the dashed line, probabilities come true as often as they say. The mean gap is ${fixed(calibrationError, 3)}.`,
        rows: calibration.map(({ count, predicted, observed }) => ({
          'Predicted probability of agreeing': predicted,
          'Share who agreed': observed,
          Votes: count,
        })),
        x: 'Predicted probability of agreeing',
        y: 'Share who agreed',
        reference: 'diagonal',
        domain: [0, 1],
      }),
      {
        name: 'triplets',
        title: 'Triplet accuracy',
        caption:
          'How often a belief lies nearer to one held with it than to one held with its opposite. Where most people ' +
          'agree with most statements, the word “agree” alone gets many triplets right.',
        rows: summaryRows(triplets, { Train: (row) => row.train, Test: (row) => row.test, 'STS-B': (row) => row.sts }),
      },
    ],
  };
}
