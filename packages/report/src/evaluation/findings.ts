import type { BinScore, Evaluation, PredictionBreakdown, SubsetScore } from '@beliefspace/prediction';
import { correlationText, counted, fixed, percent, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';

function scoreFindings({ stances, calibrationError }: Evaluation): Finding[] {
  const best = (figure: 'macroF1' | 'accuracy', name: string, format: (value: number) => string): string[] => {
    const [first, second] = stances
      .flatMap((row) => (row[figure] ? { method: quoted(row.method), value: row[figure].mean } : []))
      .sort((a, b) => b.value - a.value);
    if (!first) return [];
    const next = second ? `, then ${second.method} (${format(second.value)})` : '';
    return [`${first.method} has the best ${name} (${format(first.value)})${next}.`];
  };
  const sentences = [
    ...best('macroF1', 'macro F1', (v) => fixed(v, 3)),
    ...best('accuracy', 'accuracy', (v) => percent(v, 1)),
  ];
  return [
    {
      text: `On statements held out from training, ${sentences.join(' ')}`,
      caveat:
        'Where most votes agree, always guessing “agree” has high accuracy. Macro F1 weighs both answers equally.',
    },
    {
      text: `Predicted probabilities miss the share who agreed by ${fixed(100 * calibrationError, 1)} points on average.`,
    },
  ];
}

const overlapCaveat = (a: SubsetScore, b: SubsetScore): string | undefined =>
  a.low > b.high || b.low > a.high ? undefined : 'The two intervals of accuracy overlap, so this may be chance.';

/** Compares the lowest and the highest bin. */
function trend(bins: readonly BinScore[], lowest: string, highest: string): Finding[] {
  if (bins.length < 2) return [];
  const [first, last] = [bins[0], bins[bins.length - 1]];
  return [
    {
      text: `People take the nearer belief ${percent(first.accuracy)} of the time ${lowest}, and ${percent(last.accuracy)} ${highest}.`,
      caveat: overlapCaveat(first, last),
    },
  ];
}

export function evaluationFindings(evaluation: Evaluation, breakdown: PredictionBreakdown): Finding[] {
  const { dissonance, history, groupings, categories, categoryCorrelation } = breakdown;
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
    ...trend(dissonance, 'at the lowest relative dissonance', 'at the highest'),
    ...trend(history, 'when their history is shortest', 'when it is longest'),
    ...groups,
    ...(categories.length > 1 ? [byCategory()] : []),
  ];
}
