import { InputError, type Item, option, quote } from '@beliefspace/core';
import type { Settings } from '../result/analysis.js';
import type { Answers } from './answers.js';
import type { AnalysisOptions } from './options.js';

/** Whether each item has only the two ends of its scale as answers. */
function findBinary({ size, values }: Answers): boolean[] {
  const binary = new Array<boolean>(size).fill(true);
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) < 1) binary[at % size] = false;
  return binary;
}

/** The Ising model where every item has two answers, unless an option asks for a Gaussian one. Says what it assumes. */
export function chooseModel(
  answers: Answers,
  items: readonly Item[],
  { model: given, correlation, glasso }: AnalysisOptions,
  assume: (assumption: string) => void,
): Pick<Settings, 'model' | 'correlation'> {
  const binary = findBinary(answers);
  const graded = binary.indexOf(false);
  const model = given ?? (graded < 0 && !correlation && !glasso ? 'ising' : 'gaussian');
  if (model === 'ising' && (glasso || (correlation && correlation !== 'pearson'))) {
    const other = option(glasso ? 'glasso' : 'correlation');
    throw new InputError(
      other,
      ' belongs to the Gaussian model. Leave out either it or ',
      option('model', 'ising'),
      '.',
    );
  }
  if (model === 'ising' && graded >= 0) {
    const { name, range } = items[graded];
    throw new InputError(
      `The Ising model takes two answers to each item, and ${quote(name)} has some between ${range[0]} and ${range[1]}. `,
      'For graded or mixed items, use ',
      option('correlation', 'polychoric'),
      ' in place of ',
      option('model', 'ising'),
      '.',
    );
  }
  const count = binary.filter(Boolean).length;
  if (model === 'gaussian' && !correlation && count > 0)
    assume(
      `Items with only two answers (${count} of ${items.length}) are fitted as numbers, by Pearson correlations. ` +
        'Polychoric ones would take each as a continuous attitude that was cut in two.',
    );
  return { model, correlation: correlation ?? 'pearson' };
}
