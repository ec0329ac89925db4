import type { EvaluateOptions, Evaluation, FoldSummary } from '@beliefspace/workflows/space';
import type { Command } from 'commander';
import { integer } from '../options.js';
import { printResult, textTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addTrainingOptions } from '../training-options.js';

function cell(summary: FoldSummary | null): string {
  return summary ? `${summary.mean.toFixed(3)}${summary.sd === null ? '' : ` (${summary.sd.toFixed(3)})`}` : '-';
}

function describe({ settings, counts, triplets, stances, calibrationError }: Evaluation): string {
  return [
    `${counts.people} people, ${counts.statements} statements, ${counts.votes} votes; ${settings.model}, recipe ${settings.recipe}.\n` +
      `Means over ${settings.folds} folds of statements, with standard deviations.`,
    textTable([
      ['Table 1: triplet accuracy', 'Train', 'Test', 'STS-B'],
      ...triplets.map((row) => [row.method, ...[row.train, row.test, row.sts].map(cell)]),
    ]),
    textTable([
      ['Table 2: unseen statements', 'Accuracy', 'Macro F1', 'AUC', 'Log loss'],
      ...stances.map((row) => [row.method, ...[row.accuracy, row.macroF1, row.auc, row.logLoss].map(cell)]),
    ]),
    `Calibration error of p_agree: ${calibrationError.toFixed(3)}. ` +
      `Predicted ${counts.predicted} votes; left out ${counts.noHistory} of people with no history.`,
  ].join('\n\n');
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description('cross-validate: how well are stances on unseen statements predicted?')
    .option('--folds <n>', 'the number of folds', integer(2), 5)
    .option('--sts <file>', 'the STS benchmark, to see what fine-tuning costs in general meaning')
    .option('--out <report>', 'also write a report: an .html file or a folder')
    .option('--groups <file>', "people's groups, for the report")
    .option('--llm-baseline', 'add the few-shot baseline, with the model of --llm-url and --llm-model')
    .option('--llm-history <n>', 'the most beliefs of a person that a prompt shows', integer(1));
  addTrainingOptions(command).action(async (votes: string, options: EvaluateOptions & { json?: boolean }) => {
    const { evaluate } = await import('@beliefspace/workflows/space');
    printResult(await withProgress((job) => evaluate(votes, { ...options, ...job })), options.json, describe);
  });
}
