import { InputError, type JobOptions, option, quote } from '@beliefspace/core';
import { type Dynamics, evolveBeliefs, networkEnergy } from '@beliefspace/dissonance';
import { createRandom, mean, shuffle, standardDeviation } from '@beliefspace/stats';
import type { NudgeEffect, SimulationResult } from '../result/simulation.js';
import { energyTerms, itemPosition, type StoredNetwork } from '../stored.js';

export interface NudgeOptions extends JobOptions {
  /** Above 0. Default: the network's. */
  temperature?: number;
  /** From 1 to 1,000; a sweep has as many steps as there are items. Default: 5. */
  sweeps?: number;
  /** The nudge that ranks the beliefs, from -2 to 2 on the scale of -1 to 1. Default: 0.5. */
  amount?: number;
  /** Beliefs to nudge together, each by its own amount or else by `amount`. */
  nudges?: readonly { item: string; amount?: number }[];
  /** From 2 to 100,000 runs per nudge, each from one person's answers. Default: 2,000. */
  runs?: number;
  seed?: number;
}

function settingsOf({ specifications, network }: StoredNetwork, options: NudgeOptions): SimulationResult['settings'] {
  const fitted = specifications[network.specification ?? 0].temperatures;
  const {
    // A result of the first release has only the paper's temperatures.
    temperature = network.temperature ?? fitted[fitted.length - 1],
    sweeps = 5,
    amount = 0.5,
    runs = 2000,
    seed = 1,
    nudges = [],
  } = options;
  const whole = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  if (!(temperature > 0 && temperature < Infinity))
    throw new InputError(option('temperature'), ` is ${temperature}. Give one above 0.`);
  if (!whole(sweeps, 1, 1000))
    throw new InputError(option('sweeps'), ` is ${sweeps}. Give a whole number from 1 to 1000.`);
  if (!whole(runs, 2, 100_000))
    throw new InputError(option('runs'), ` is ${runs}. Give a whole number from 2 to 100000.`);
  const wrong = [amount, ...nudges.map((nudge) => nudge.amount ?? amount)].find((size) => !(Math.abs(size) <= 2));
  if (wrong !== undefined)
    throw new InputError(`A nudge of ${wrong} does not fit the scale from -1 to 1. Give one from -2 to 2.`);
  return { temperature, sweeps, amount, runs, seed };
}

/** Compares runs in which some beliefs are held at a nudged value with the same runs holding them where they were. */
function nudgeEffect(
  stored: StoredNetwork,
  starts: readonly number[][],
  dynamics: Dynamics,
  { sweeps, seed }: SimulationResult['settings'],
  nudges: NudgeEffect['nudges'],
): NudgeEffect {
  const size = stored.items.length;
  const held = nudges.map(({ item }) => itemPosition(stored, item));
  const [plainRandom, nudgedRandom] = [createRandom(seed, 1), createRandom(seed, 1)];
  const shifts = new Array<number>(size).fill(0);
  const energyChanges = starts.map((start) => {
    const nudged = Float64Array.from(start);
    for (const [k, item] of held.entries()) nudged[item] = Math.min(1, Math.max(-1, start[item] + nudges[k].amount));
    evolveBeliefs(nudged, { ...dynamics, held }, sweeps * size, nudgedRandom);
    const plain = evolveBeliefs(Float64Array.from(start), { ...dynamics, held }, sweeps * size, plainRandom);
    for (let i = 0; i < size; i++) shifts[i] += (nudged[i] - plain[i]) / starts.length;
    return (
      networkEnergy(dynamics.couplings, nudged, dynamics.fields) -
      networkEnergy(dynamics.couplings, plain, dynamics.fields)
    );
  });
  const others = shifts.filter((_, item) => !held.includes(item));
  return {
    nudges,
    movement: others.length > 0 ? mean(others.map(Math.abs)) : 0,
    energyChange: mean(energyChanges),
    energyStandardError: standardDeviation(energyChanges) / Math.sqrt(starts.length),
    shifts,
  };
}

/** Runs Equation 2 on a fitted network from people's latest answers, and ranks the beliefs by what nudging them does. */
export async function simulateNudges(stored: StoredNetwork, options: NudgeOptions = {}): Promise<SimulationResult> {
  const settings = settingsOf(stored, options);
  const { temperature, sweeps, amount, runs, seed } = settings;
  const { items } = stored;
  const people = shuffle(
    stored.latestAnswers.filter((answers) => answers !== null),
    createRandom(seed),
  );
  if (people.length === 0)
    throw new InputError(
      'Nobody in this result answered three quarters of the items. Fit the network again with fewer items.',
    );
  const starts = Array.from({ length: runs }, (_, run) => people[run % people.length]);
  const dynamics = {
    ...energyTerms(stored),
    levels: stored.scales.map(({ levels }) => (stored.ising ? 2 : levels)),
    temperature,
  };
  const chosen = options.nudges?.map((nudge) => ({ item: nudge.item, amount: nudge.amount ?? amount })) ?? [];
  const twice = chosen.find(({ item }, k) => chosen.findIndex((other) => other.item === item) < k);
  if (twice) throw new InputError(`${quote(twice.item)} is nudged twice. Name it once.`);
  const scenario = chosen.length > 0 ? nudgeEffect(stored, starts, dynamics, settings, chosen) : null;
  const ranking: NudgeEffect[] = [];
  for (const item of items) {
    await new Promise((resume) => setTimeout(resume));
    options.signal?.throwIfAborted();
    ranking.push(nudgeEffect(stored, starts, dynamics, settings, [{ item, amount }]));
    options.onProgress?.({ stage: 'Simulating', done: ranking.length, total: items.length });
  }
  const random = createRandom(seed, 2);
  const states = starts.map((start) => Float64Array.from(start));
  const energyPath = Array.from({ length: sweeps + 1 }, (_, sweep) =>
    mean(
      states.map((state) =>
        networkEnergy(
          dynamics.couplings,
          evolveBeliefs(state, dynamics, sweep && items.length, random),
          dynamics.fields,
        ),
      ),
    ),
  );
  ranking.sort((a, b) => b.movement - a.movement);
  const [start, end] = [starts, states].map((rows) => items.map((_, item) => mean(rows.map((row) => row[item]))));
  const meanBeliefs = { start, end };
  return {
    formatVersion: 1,
    settings,
    items,
    scales: stored.scales,
    people: Math.min(people.length, runs),
    energyPath,
    meanBeliefs,
    ranking,
    scenario,
  };
}
