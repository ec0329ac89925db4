import { evaluateOptions } from '@beliefspace/workflows/options';
import type { Evaluation, FoldSummary } from '@beliefspace/workflows/space';
import { defineCommand } from '../command.js';
import { textTable } from '../output.js';

function cell(summary: FoldSummary | null): string {
  return summary ? `${summary.mean.toFixed(3)}${summary.sd === null ? '' : ` (${summary.sd.toFixed(3)})`}` : '-';
}

function describeVerdict({ verdict, textGain }: Evaluation): string {
  const heading = `Predictions for new statements: ${verdict}.`;
  if (!textGain) return heading;
  const [estimate, lower, upper] = [textGain.estimate, textGain.lower, textGain.upper].map((gain) => gain.toFixed(3));
  return (
    `${heading} Against "${textGain.baseline}", the hardest baseline that reads no text, their gain in log loss is ` +
    `${estimate} (95% interval ${lower} to ${upper}).`
  );
}

function describe(evaluation: Evaluation): string {
  const { settings, counts, triplets, stances, calibrationError } = evaluation;
  return [
    describeVerdict(evaluation),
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

export const evaluate = defineCommand({
  options: evaluateOptions,
  description: 'cross-validate: how well are stances on unseen statements predicted?',
  arguments: { '<votes>': 'a Polis export folder, a Debate.org debates.json, or a table of person,statement,vote' },
  run: async (options, votes: string) => (await import('@beliefspace/workflows/space')).evaluate(votes, options),
  text: describe,
});
