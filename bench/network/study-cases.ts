import type { SimulatePanelOptions } from '@beliefspace/network';

export interface StudyCase extends SimulatePanelOptions {
  name: string;
  /** Splits the people at random into two groups and compares them. */
  compare?: boolean;
  /** The share of the answers that are left out at random. */
  gaps?: number;
  /** Plants dissonance by this many steps of Equation 2, at the temperature that puts r .15 above its matched null. */
  plantedSteps?: number;
}

const constant = (waves: number): number[] => new Array(waves).fill(0.25);
const falling = [0.25, 0.1875];
const shifted = (shift: number): Record<string, number> => ({ a: shift / 2, b: shift, c: 1.5 * shift });

/** Unrounded answers keep absent edges exactly absent, and a constant temperature exactly constant. */
const unrounded = { levels: Infinity };

export const CASES: StudyCase[] = [
  { name: '4 even waves', ...unrounded, temperatures: constant(4), days: [0, 10, 20, 30] },
  { name: "4 uneven waves (the paper's days)", ...unrounded, temperatures: constant(4), days: [0, 20, 20.01, 30] },
  {
    name: '3 uneven waves, 30% selective drop-out',
    ...unrounded,
    temperatures: constant(3),
    days: [0, 1, 30],
    dropOut: 0.3,
    selectiveDropOut: true,
  },
  { name: '2 waves, 30% drop-out, two groups', ...unrounded, temperatures: constant(2), dropOut: 0.3, compare: true },
  { name: 'arm shifts', temperatures: constant(2), arms: shifted(0.15) },
  { name: 'off-centre means', temperatures: constant(2), arms: shifted(0), mean: 0.5 },
  { name: 'unequal noise', temperatures: constant(2), arms: shifted(0), unequalNoise: 0.4 },
  { name: 'temperature falls 25%', temperatures: falling, arms: shifted(0) },
  { name: 'all four at once', temperatures: falling, arms: shifted(0.1), mean: 0.4, unequalNoise: 0.4 },
  { name: 'Equation 2, 2 waves', temperatures: constant(2), arms: shifted(0), plantedSteps: 3 },
  { name: 'Equation 2, 3 waves', temperatures: constant(3), after: 2, arms: shifted(0), plantedSteps: 3 },
  {
    name: '2 waves, half of the answers missing',
    ...unrounded,
    temperatures: constant(2),
    people: 200,
    items: 6,
    couplings: new Float64Array(36),
    gaps: 0.5,
  },
];
