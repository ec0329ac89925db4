import type { Item } from '@beliefspace/core';

/** What one nudge does, as the mean over people of the difference from the same run without it. */
export interface NudgeEffect {
  /** The beliefs nudged and held, by name, with the amounts on the scale from -1 to 1. */
  nudges: { item: string; amount: number }[];
  /** The mean absolute shift of the other beliefs. */
  movement: number;
  /** Negative where the nudge lowers energy. */
  energyChange: number;
  energyStandardError: number;
  /** The shift of each belief, with its sign. */
  shifts: number[];
}

/** What Equation 2 implies on a fitted network. It is no forecast of what a real message would do. */
export interface SimulationResult {
  formatVersion: 1;
  settings: { temperature: number; sweeps: number; amount: number; runs: number; seed: number };
  items: string[];
  /** The items' wordings and directions. */
  scales: Item[];
  people: number;
  /** The mean energy without a nudge, at the start and after each sweep. */
  energyPath: number[];
  /** Each belief's mean without a nudge, at the start and after the last sweep. */
  meanBeliefs: { start: number[]; end: number[] };
  /** Each belief nudged alone by `amount`, from the largest movement down. */
  ranking: NudgeEffect[];
  /** The chosen beliefs nudged together. */
  scenario: NudgeEffect | null;
}
