import { beliefEnergies, networkEnergy } from '@beliefspace/dissonance';
import { sum } from '@beliefspace/stats';
import type { NetworkResult } from '../result/analysis.js';
import { type Answers, countAnswered, sheetOf } from './answers.js';

/** The share of the items that a person must answer to get an energy at that wave. */
const LEAST_ANSWERED = 0.75;

/** The beliefs that energies are computed from: a few gaps take their expected values, and other sheets are all NaN. */
export function usableBeliefs(answers: Answers, completed: Answers): Answers {
  if (completed === answers) return answers;
  const beliefs = { ...answers, values: completed.values.map((value) => Math.min(1, Math.max(-1, value))) };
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

type Energies = Pick<NetworkResult, 'energies' | 'beliefSums' | 'beliefEnergies' | 'latestAnswers'>;

export function describeEnergies(beliefs: Answers, couplings: Float64Array): Energies {
  const sheets = Array.from({ length: beliefs.people }, (_, person) =>
    Array.from({ length: beliefs.waves }, (_, wave) => beliefsAt(beliefs, person, wave)),
  );
  const meanEnergies = (wave: number): number[] | null => {
    const present = sheets.map((own) => own[wave]).filter((sheet) => sheet !== null);
    const totals = new Array<number>(beliefs.size).fill(0);
    for (const sheet of present) {
      const energies = beliefEnergies(couplings, sheet);
      for (let i = 0; i < totals.length; i++) totals[i] += energies[i];
    }
    return present.length > 0 ? totals.map((total) => total / present.length) : null;
  };
  return {
    energies: sheets.map((own) => own.map((sheet) => sheet && networkEnergy(couplings, sheet))),
    beliefSums: sheets.map((own) => own.map((sheet) => sheet && tidy(sum(sheet)))),
    beliefEnergies: sheets[0].map((_, wave) => meanEnergies(wave)),
    latestAnswers: sheets.map((own) => {
      const latest = own.findLast(Boolean);
      return latest ? Array.from(latest, (belief) => Math.round(belief * 1e6) / 1e6 + 0) : null;
    }),
  };
}
