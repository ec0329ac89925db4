import type { PanelDesign } from '@beliefspace/core';
import { type CorrelationTest, correlationTest, cronbachAlpha } from '@beliefspace/stats';
import type { NetworkResult } from '../result/analysis.js';
import type { FeltDissonance } from '../result/paper.js';

/** Energy against felt dissonance at each wave that has both, overall and by the sign of the sum of the beliefs. */
export function testFeltDissonance(
  { scores, terms }: NonNullable<PanelDesign['feltDissonance']>,
  { energies, beliefSums }: Pick<NetworkResult, 'energies' | 'beliefSums'>,
): FeltDissonance | null {
  const count = energies[0].length;
  const waves = energies[0].flatMap((_, wave) => {
    const rated = energies.map((_, person) => person).filter((person) => !Number.isNaN(scores[person * count + wave]));
    const pick = (values: Float64Array, people: number[]): number[] =>
      people.map((person) => values[person * count + wave]);
    const correlate = (keep: (beliefSum: number) => boolean): CorrelationTest | null => {
      const people = rated.filter((person) => energies[person][wave] !== null && keep(beliefSums[person][wave] ?? 0));
      return correlationTest(
        people.map((person) => energies[person][wave] ?? 0),
        pick(scores, people),
      );
    };
    const overall = correlate(() => true);
    if (!overall) return [];
    const alpha = terms.length > 1 ? cronbachAlpha(terms.map((term) => pick(term, rated))) : null;
    return {
      wave,
      cronbachAlpha: alpha,
      overall,
      negative: correlate((total) => total < 0),
      positive: correlate((total) => total >= 0),
    };
  });
  if (waves.length === 0) return null;
  const scoreAt = (at: number): number | null => (Number.isNaN(scores[at]) ? null : scores[at]);
  return { waves, scores: energies.map((own, person) => own.map((_, wave) => scoreAt(person * count + wave))) };
}
