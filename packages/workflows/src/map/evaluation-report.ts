import type { Membership, Votes } from '@beliefspace/core';
import { type Evaluation, type HeldOutPredictions, relativeDissonance } from '@beliefspace/dissonance';
import { breakDownPredictions } from '@beliefspace/geometry';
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
  const dissonances = predictions.dMin.map((dMin, row) => relativeDissonance(dMin, predictions.dMax[row]));
  const breakdown = breakDownPredictions(
    { ...predictions, relativeDissonance: dissonances },
    votes,
    presentGroups(groups),
  );
  return writeReport(evaluationReport(evaluation, breakdown, options), out, options);
}
