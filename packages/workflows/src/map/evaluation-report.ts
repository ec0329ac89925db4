import type { Membership, Votes } from '@beliefspace/core';
import { breakDownPredictions, type Evaluation, type HeldOutPredictions } from '@beliefspace/prediction';
import { evaluationReport, type ReportOptions } from '@beliefspace/report';
import { presentGroups } from './map-inputs.js';
import { type ReportOutputOptions, type ReportPaths, writeReport } from './write-report.js';

export interface EvaluationReportInput {
  evaluation: Evaluation;
  predictions: HeldOutPredictions;
  votes: Votes;
  groups?: readonly Membership[];
}

/** Writes the report of a cross-validation to `out`: a page that ends in `.html`, or a folder. */
export async function writeEvaluationReport(
  { evaluation, predictions, votes, groups = [] }: EvaluationReportInput,
  out: string,
  options: ReportOptions & ReportOutputOptions = {},
): Promise<ReportPaths> {
  const breakdown = breakDownPredictions(predictions, votes, presentGroups(groups));
  return writeReport(evaluationReport(evaluation, breakdown, options), out, { ...options, command: 'evaluate' });
}
