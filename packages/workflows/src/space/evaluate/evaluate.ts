import { type Evaluation, type FoldResult, summariseFolds } from '@beliefspace/prediction';
import { loadGroups } from '../../map/map-inputs.js';
import { evaluateFold } from './fold.js';
import { type EvaluationOptions, type PreparedEvaluation, prepareEvaluation } from './prepare.js';

export interface EvaluateOptions extends EvaluationOptions {
  /** Gives the results of all folds, in order. Default: `evaluateFold` on each in turn. */
  runFolds?: (prepared: PreparedEvaluation) => Promise<FoldResult[]>;
}

async function runInTurn(prepared: PreparedEvaluation): Promise<FoldResult[]> {
  const results: FoldResult[] = [];
  for (let fold = 0; fold < prepared.foldCount; fold++) results.push(await evaluateFold(prepared, fold));
  return results;
}

/** Cross-validates by statement, and gives the first paper's Tables 1 and 2 with baselines. */
export async function evaluate(path: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { out, runFolds = runInTurn } = options;
  const reports = out ? await import('../../map/index.js') : undefined;
  if (out) await reports?.assertReportWritable(out, { ...options, command: 'evaluate' });
  const prepared = await prepareEvaluation(path, options);
  const { votes, groups: own } = prepared;
  const groups = options.groups ? await loadGroups(options.groups, votes, own, { ...options, sheet: undefined }) : own;
  const summary = summariseFolds(prepared, await runFolds(prepared));
  if (out)
    await reports?.writeEvaluationReport({ ...summary, votes, groups }, out, {
      ...options,
      ...reports.reportNames(path, options),
      command: 'evaluate',
    });
  return summary.evaluation;
}
