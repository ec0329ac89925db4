import { InputError, option, type Panel, panelAnswers, quote, selectPeople } from '@beliefspace/core';
import type { Sample, Settings } from '../result/analysis.js';
import { type Answers, countAnswered, effectiveSize, effectiveWeights } from './answers.js';

/** The people to analyse: those with any answer, or under `listwise` those with all. */
export function chooseSample(
  read: Panel,
  missing: Settings['missing'],
): { panel: Panel; answers: Answers; sample: Omit<Sample, 'waveSizes'> } {
  const [waves, size] = [read.waves.length, read.items.length];
  const width = waves * size;
  const all = panelAnswers(read);
  if (size < 2) throw new InputError('A network takes two items or more.');
  const counts = read.people.map((_, person) => countAnswered(all.subarray(person * width, (person + 1) * width)));
  const kept = counts.flatMap((count, person) => (count >= (missing === 'listwise' ? width : 1) ? [person] : []));
  if (kept.length <= size && kept.length < counts.length && missing === 'listwise') {
    throw new InputError(
      `Only ${kept.length} people answered every item at every wave, and ${size} items need more people than items. Leave out `,
      option('missing', 'listwise'),
      '.',
    );
  }
  const panel = kept.length < counts.length ? selectPeople(read, kept) : read;
  const weights = panel.weights && effectiveWeights(panel.weights.values);
  const answers = { people: kept.length, waves, size, values: panelAnswers(panel), weights };
  const weighted = panel.weights && { weights: { column: panel.weights.name, effective: effectiveSize(answers) } };
  if (weighted && weighted.weights.effective <= size && kept.length > size) {
    const { column, effective } = weighted.weights;
    throw new InputError(
      `The weights in ${quote(column)} are so unequal that ${kept.length} people count as ${Math.round(effective)}, and ${size} items need more people than items. `,
      'Trim the largest weights, or leave out ',
      option('weight'),
      '.',
    );
  }
  const complete = counts.filter((count) => count === width).length;
  const missingShare = 1 - countAnswered(answers.values) / answers.values.length;
  return { panel, answers, sample: { read: counts.length, people: kept.length, complete, missingShare, ...weighted } };
}

/** Centring an arm smaller than this would take off much of its people's own spread. */
const LEAST_CENTRED = 10;

/** Numbers the arms from 1, with 0 for everybody outside an arm that is large enough. */
export function numberArms({ arms, people }: Panel): Int32Array {
  const counts = new Map<string | null, number>();
  for (const arm of arms ?? []) counts.set(arm, (counts.get(arm) ?? 0) + 1);
  const numbers = new Map([...counts].filter(([, count]) => count >= LEAST_CENTRED).map(([arm], at) => [arm, at + 1]));
  return Int32Array.from(people, (_, person) => numbers.get(arms?.[person] ?? null) ?? 0);
}
