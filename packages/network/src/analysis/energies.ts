import { networkEnergy } from '@beliefspace/dissonance';
import { columnMoments, dotAt, sum } from '@beliefspace/stats';
import type { NetworkResult } from '../result/analysis.js';
import type { EnergyTerms } from '../stored.js';
import { type Answers, countAnswered, sheetOf } from './answers.js';

/** The share of the items that a person must answer to get an energy at that wave. */
const LEAST_ANSWERED = 0.75;

/** The beliefs that energies are computed from: a few gaps take their expected values, and other sheets are all NaN. */
export function usableBeliefs(answers: Answers, completed: Answers): Answers {
  if (completed === answers) return answers;
  const beliefs = { ...answers, values: completed.values.slice() };
  const { values } = beliefs;
  for (let at = 0; at < values.length; at++) values[at] = Math.min(1, Math.max(-1, values[at]));
  for (let person = 0; person < answers.people; person++) {
    for (let wave = 0; wave < answers.waves; wave++) {
      if (countAnswered(sheetOf(answers, person, wave)) < LEAST_ANSWERED * answers.size)
        sheetOf(beliefs, person, wave).fill(Number.NaN);
    }
  }
  return beliefs;
}

/** A person's usable beliefs at a wave, or null. */
export function beliefsAt(beliefs: Answers, person: number, wave: number): Float64Array | null {
  const sheet = sheetOf(beliefs, person, wave);
  return Number.isNaN(sheet[0]) ? null : sheet;
}

/** Rounds off the error of adding fractions, so that answers which cancel give exactly zero. */
export function tidy(value: number): number {
  return Math.round(value * 1e9) / 1e9 + 0;
}

/** The mean of each H_i at a wave, which is -sum over j of omega_ij mean(b_i b_j), less 2 h_i mean(b_i). */
function meanEnergies(beliefs: Answers, { couplings, fields }: EnergyTerms, wave: number): number[] | null {
  const { people, waves, size, values } = beliefs;
  const present = new Float64Array(people * waves);
  for (let person = 0; person < people; person++)
    if (beliefsAt(beliefs, person, wave)) present[person * waves + wave] = beliefs.weights?.[person] ?? 1;
  const { count, mean, covariance } = columnMoments(values, size, present);
  if (count === 0) return null;
  return Array.from(mean, (own, i) => {
    const pull = dotAt(couplings, i * size, mean, 0, size) + 2 * (fields?.[i] ?? 0);
    return 0 - dotAt(couplings, i * size, covariance, i * size, size) - own * pull;
  });
}

const sheetsOf = (beliefs: Answers): (Float64Array | null)[][] =>
  Array.from({ length: beliefs.people }, (_, person) =>
    Array.from({ length: beliefs.waves }, (_, wave) => beliefsAt(beliefs, person, wave)),
  );

/** By person and wave. */
export const energiesOf = (beliefs: Answers, { couplings, fields }: EnergyTerms): NetworkResult['energies'] =>
  sheetsOf(beliefs).map((own) => own.map((sheet) => sheet && networkEnergy(couplings, sheet, fields)));

export function describeBeliefs(
  beliefs: Answers,
  terms: EnergyTerms,
): Pick<NetworkResult, 'beliefSums' | 'beliefEnergies' | 'latestAnswers'> {
  const sheets = sheetsOf(beliefs);
  return {
    beliefSums: sheets.map((own) => own.map((sheet) => sheet && tidy(sum(sheet)))),
    beliefEnergies: sheets[0].map((_, wave) => meanEnergies(beliefs, terms, wave)),
    latestAnswers: sheets.map((own) => {
      const latest = own.findLast(Boolean);
      return latest ? Array.from(latest).map((belief) => Math.round(belief * 1e6) / 1e6 + 0) : null;
    }),
  };
}
