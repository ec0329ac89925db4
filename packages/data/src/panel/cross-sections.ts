import { InputError, option, type Panel, panelAnswers, quote } from '@beliefspace/core';
import { mean, pearson } from '@beliefspace/stats';
import { columnKey } from '../table/columns.js';
import type { Layout } from './layout.js';

/** People's answers to an attitude item correlate by .3 to .8 between waves, and strangers' do not. */
const LEAST_STABILITY = 0.1;
const FEWEST_PAIRS = 100;

/** The mean over items of the correlation between a person's answers at one wave and the next. NaN for few people. */
function stability(panel: Panel): number {
  const [answers, items, waves] = [panelAnswers(panel), panel.items.length, panel.waves.length];
  const correlations = panel.items.flatMap((_, item) =>
    panel.waves.slice(1).flatMap((_, wave) => {
      const [earlier, later]: number[][] = [[], []];
      for (let at = wave * items + item; at < answers.length; at += waves * items) {
        if (Number.isNaN(answers[at] + answers[at + items])) continue;
        earlier.push(answers[at]);
        later.push(answers[at + items]);
      }
      return earlier.length < FEWEST_PAIRS ? [] : pearson(earlier, later);
    }),
  );
  return mean(correlations.filter(Number.isFinite));
}

/** Whether each wave numbers its people from the start, with waves of different sizes. */
function isRenumbered({ people, waves, rows }: Layout): boolean {
  const idsAt = waves.map((_, wave) =>
    people.filter((_, person) => rows[person * waves.length + wave] >= 0).map(Number),
  );
  const isCounted = (ids: number[]): boolean => ids.every((id) => id <= 1.05 * ids.length);
  return idsAt.every(isCounted) && idsAt.some(({ length }) => length !== idsAt[0].length);
}

/** Refuses separate samples whose ids happen to recur, as in the cumulative file of a yearly survey. */
export function refuseCrossSections(layout: Layout, panel: Panel): void {
  const { table, person, wave, waves } = layout;
  if (!person || !wave || waves.length < 2 || !table.columns.includes(wave)) return;
  const isSuspect = /^(year|date|round)$/.test(columnKey(wave.name)) || isRenumbered(layout);
  if (!isSuspect || !(stability(panel) < LEAST_STABILITY)) return;
  throw new InputError(
    `${table.path}: the answers of one ${quote(person.name)} at different values of ${quote(wave.name)} are unrelated, ` +
      'so these look like separate cross-sections whose ids recur, and no panel. To pool them as one survey, give ',
    option('ignoreColumns', `${person.name},${wave.name}`),
    '. To analyse one, list it under "waves" in a study file. If they are the same people, give ',
    option('personColumn', person.name),
    '.',
  );
}
