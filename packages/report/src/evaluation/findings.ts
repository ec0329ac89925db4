import type { Evaluation, PredictionBreakdown, SubsetScore } from '@beliefspace/prediction';
import { correlationText, counted, fixed, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';

const VERDICTS: Record<Evaluation['verdict'], string> = {
  useful: 'Predictions for new statements are useful here: they clearly beat every baseline that reads no text.',
  unclear:
    'Do not rely on predictions for new statements here: they do not clearly beat a baseline that reads no text.',
  useless: 'Do not rely on predictions for new statements here: reading the text adds little or nothing.',
};

function scoreFindings({ verdict, textGain, stances, calibrationError }: Evaluation): Finding[] {
  const [ours, theirs] = [stances.at(-1), stances.find(({ method }) => method === textGain?.baseline)].map(
    (row) => row?.auc && fixed(row.auc.mean, 3),
  );
  const aucs = ours && theirs ? ` Their AUC is ${ours}, against its ${theirs}.` : '';
  const comparison = textGain
    ? ` The hardest to beat is ${quoted(textGain.baseline)}.${aucs} Their gain in log loss is ` +
      `${fixed(textGain.estimate, 3)} a vote (95% interval ${fixed(textGain.lower, 3)} to ${fixed(textGain.upper, 3)}).`
    : '';
  return [
    { text: VERDICTS[verdict] + comparison },
    {
      text: `Predicted probabilities miss the share who agreed by ${fixed(100 * calibrationError, 1)} points on average.`,
    },
  ];
}

const overlapCaveat = (a: SubsetScore, b: SubsetScore): string | undefined =>
  a.low > b.high || b.low > a.high ? undefined : 'The two intervals of accuracy overlap, so this may be chance.';

function trend(test: PredictionBreakdown['trends']['dissonance'], what: string): Finding[] {
  if (!test) return [];
  const [estimate, lower, upper] = [test.estimate, test.lower, test.upper].map((share) => fixed(100 * share, 0));
  const claim =
    test.p < 0.05
      ? `People take the nearer belief ${test.estimate > 0 ? 'more' : 'less'} often as ${what} grows`
      : `How often people take the nearer belief shows no clear trend with ${what}`;
  return [{ text: `${claim}: ${estimate} points from the lowest to the highest (95% interval ${lower} to ${upper}).` }];
}

export function evaluationFindings(evaluation: Evaluation, breakdown: PredictionBreakdown): Finding[] {
  const { trends, groupings, categories, categoryCorrelation } = breakdown;
  const groups = groupings
    .filter(({ tests }) => tests.length)
    .slice(0, 2)
    .map(({ attribute, tests }) => {
      const differing = tests.filter(({ adjustedP }) => adjustedP < 0.05).length;
      const count = counted(tests.length, 'test');
      return {
        text: differing
          ? `At the same relative dissonance, accuracy differs by ${attribute} in ${differing} of ${count}.`
          : `At the same relative dissonance, accuracy shows no clear difference by ${attribute} (${count}).`,
      };
    });
  const [easiest, hardest] = [categories[0], categories[categories.length - 1]];
  const byCategory = (): Finding => ({
    caveat: overlapCaveat(easiest, hardest),
    text:
      `The easiest category to predict is ${quoted(easiest.category)} (macro F1 ${fixed(easiest.macroF1)}) and the ` +
      `hardest ${quoted(hardest.category)} (${fixed(hardest.macroF1)}).` +
      (categoryCorrelation
        ? ` Over categories, mean d* and F1 correlate at ${correlationText(categoryCorrelation)}.`
        : ''),
  });
  return [
    ...scoreFindings(evaluation),
    ...trend(trends.dissonance, 'relative dissonance'),
    ...trend(trends.history, 'the length of their history'),
    ...groups,
    ...(categories.length > 1 ? [byCategory()] : []),
  ];
}
