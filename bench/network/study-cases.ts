import type { SimulatePanelOptions } from '@beliefspace/network';

export interface StudyCase extends SimulatePanelOptions {
  name: string;
  /** Compares a third of the people with the others. The coupling of their first two items is this much larger. */
  groupDifference?: number;
  /** Leaves out a third of the items, by which of three ballots a person got. */
  splitBallot?: boolean;
  /** Moves the latent answers up by this much at each wave. Only temperature is then measured. */
  drift?: number;
}

export const constant = (waves: number): number[] => new Array(waves).fill(0.25);
export const FALLING = [0.25, 0.1875];

/** Unrounded answers keep absent couplings exactly absent. */
const unrounded = { levels: Infinity };

/** Each item carries 0.25 over to the next wave, and three move another. */
function lagsOf(size: number): Float64Array {
  const lags = new Float64Array(size * size).map((_, at) => (at % (size + 1) ? 0 : 0.25));
  [lags[size], lags[4 * size + 2], lags[5 * size + 3]] = [0.4, 0.3, -0.3];
  return lags;
}
const lags = lagsOf(6);
const ten = { items: 10, lags: lagsOf(10) };

/** 6 items, coupled by 0.15 in a chain. */
const weak = new Float64Array(36).map((_, at) => (Math.abs((at % 6) - Math.floor(at / 6)) === 1 ? 0.15 : 0));

const crowded = { levels: 5, mean: 0.3, drift: 0.2, items: 10 };

export const CASES: StudyCase[] = [
  ...[2, 3, 4].map((waves) => ({ name: `${waves} waves`, ...unrounded, temperatures: constant(waves) })),
  ...[3, 4].map((waves) => ({ name: `${waves} waves, lags`, ...unrounded, temperatures: constant(waves), lags })),
  { name: '3 waves, lags, 80 people, 10 items', ...unrounded, temperatures: constant(3), ...ten, people: 80 },
  { name: '3 waves, lags, 150 people, 10 items', ...unrounded, temperatures: constant(3), ...ten, people: 150 },
  {
    name: '3 waves, lags, cooling, unequal noise, selective drop-out',
    ...unrounded,
    temperatures: [0.3, 0.25, 0.2],
    lags,
    unequalNoise: 0.4,
    dropOut: 0.3,
    selectiveDropOut: true,
  },
  { name: "4 uneven waves (the paper's days)", ...unrounded, temperatures: constant(4), days: [0, 20, 20.01, 30] },
  {
    name: '2 waves, selective drop-out',
    ...unrounded,
    temperatures: constant(2),
    dropOut: 0.4,
    selectiveDropOut: true,
  },
  ...[1, 2, 3].map((waves) => ({
    name: `${waves} waves, half missing`,
    ...unrounded,
    personSpread: waves > 1 ? 0.25 : 0,
    temperatures: constant(waves),
    gaps: 0.5,
  })),
  { name: '2 waves, half missing, 200 people', ...unrounded, temperatures: constant(2), gaps: 0.5, people: 200 },
  ...[1, 2].map((waves) => ({
    name: `${waves} waves, 43 people, 37 items`,
    ...unrounded,
    temperatures: constant(waves),
    people: 43,
    items: 37,
    density: 0.03,
    personSpread: 0,
  })),
  {
    name: 'split ballots, equal groups',
    ...unrounded,
    temperatures: [0.25],
    splitBallot: true,
    groupDifference: 0,
    personSpread: 0,
  },
  {
    name: 'split ballots, groups differ',
    ...unrounded,
    temperatures: [0.25],
    splitBallot: true,
    groupDifference: 0.4,
    personSpread: 0,
    couplings: weak,
  },
  {
    name: '3 waves, split ballots, equal groups',
    ...unrounded,
    temperatures: constant(3),
    splitBallot: true,
    groupDifference: 0,
  },
  { name: 'ceiling', ...crowded, temperatures: constant(2) },
  { name: 'unequal noise', levels: 5, drift: 0, items: 10, temperatures: constant(2), unequalNoise: 0.4 },
  { name: 'ceiling, unequal noise', ...crowded, temperatures: constant(2), unequalNoise: 0.4 },
  { name: 'ceiling, unequal noise, 3 points', ...crowded, levels: 3, temperatures: [0.4, 0.4], unequalNoise: 0.4 },
  { name: 'coupling .15, 25% cooling, 2 waves', temperatures: FALLING, couplings: weak },
  { name: 'coupling .15, 25% cooling, 3 waves', temperatures: [0.25, 0.22, 0.1875], couplings: weak },
  { name: '25% cooling, ceiling, unequal noise', ...crowded, temperatures: FALLING, unequalNoise: 0.4 },
  { name: 'steady, uneven waves', drift: 0, temperatures: constant(4), days: [0, 20, 20.01, 30] },
  { name: 'steady, selective drop-out', drift: 0, temperatures: constant(2), dropOut: 0.4, selectiveDropOut: true },
  { name: 'steady, half missing, 200 people', drift: 0, temperatures: constant(2), gaps: 0.5, people: 200 },
];
