import type { Evaluation, PredictionBreakdown } from '@beliefspace/prediction';
import { LEE } from '../citations.js';
import type { ReportFile } from '../kit/blocks.js';
import { counted, fixed } from '../kit/format.js';
import { type ReportOptions, renderReport } from '../kit/page.js';
import { dissonanceSection } from './dissonance.js';
import { factorsSection } from './factors.js';
import { evaluationFindings } from './findings.js';
import { scoresSection } from './scores.js';

const METHODS =
  'Following Lee et al. (2024), statements are dealt into folds. Each fold’s votes are predicted from the other folds: ' +
  'a person is the mean of the beliefs they hold there, and distances are Euclidean. The tables give means over the ' +
  'folds, and the figures pool them. Intervals are Wilson’s, widened for the likeness of one person’s votes; they take ' +
  'the statements as given. Bins of distance and d* cover all but the outer 1% of the votes at each end.';

/** The report of a cross-validation: `report.html`, then its figures and tables. */
export function evaluationReport(
  evaluation: Evaluation,
  breakdown: PredictionBreakdown,
  { title = 'Predicting stances from a belief space', source }: ReportOptions = {},
): ReportFile[] {
  const { people, statements, votes, predicted, noHistory } = evaluation.counts;
  return renderReport({
    title,
    source,
    summary:
      `${counted(votes, 'vote')} by ${counted(people, 'person', 'people')} on ${counted(statements, 'statement')}. ` +
      `${fixed(predicted, 0)} were predicted, and ${fixed(noHistory, 0)} passed over as the person had no other vote to go on.`,
    findings: evaluationFindings(evaluation, breakdown),
    sections: [scoresSection(evaluation, breakdown), dissonanceSection(breakdown), factorsSection(breakdown)],
    methods: { paragraphs: [METHODS], settings: evaluation.settings, citations: [LEE] },
  });
}
