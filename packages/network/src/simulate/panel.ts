import { createPanel, type Item, type Panel } from '@beliefspace/core';
import { evolveBeliefs, nearestLevel } from '@beliefspace/dissonance';
import { backSolve, createRandom, dotAt, type Random } from '@beliefspace/stats';
import { factorise } from '../model/failure.js';
import { allPairs } from '../model/graph.js';

export interface SimulatePanelOptions {
  /** Default: 500. */
  people?: number;
  /** The first 60% are moral, and the rest social. Default: 10. */
  items?: number;
  /** The true scaling of every item at each wave, which sets the number of waves. Default: four of 0.25. */
  temperatures?: readonly number[];
  /** The waves' days. A person's noise then correlates 0.5 e^(-days / 20) between waves. Default: no correlation. */
  days?: readonly number[];
  /** B, in row order: the effect of a person's deviation on item j on that on item i at the next wave. Default: none. */
  lags?: Float64Array;
  /** The true Omega. Default: drawn at random. */
  couplings?: Float64Array;
  /** The share of pairs that are coupled, beside a chain through all items. Default: 0.25. */
  density?: number;
  /** Every item's mean, on [-1, 1]. Default: 0. */
  mean?: number;
  /** The standard deviation of a person's lasting level on an item; levels correlate 0.4 between items. Default: 0.25. */
  personSpread?: number;
  /** The standard deviation of the logarithm of a person's own noise factor. Default: 0. */
  unequalNoise?: number;
  /** The points on each scale; with Infinity, answers are neither rounded nor bounded. Default: 7. */
  levels?: number;
  /** Each arm's shift of all beliefs from wave `after` on. An arm named `control` is the control. Default: no arms. */
  arms?: Readonly<Record<string, number>>;
  /** The position of the first wave after the message. Default: the middle one. */
  after?: number;
  /** Makes that wave's answers, outside the control arm, by Equation 2 from the wave before. Default: no dissonance. */
  dissonance?: { steps: number; temperature: number };
  /** The share of people who leave for good, at a wave after the first. Default: 0. */
  dropOut?: number;
  /** The share of the answers that are left out at random. Default: 0. */
  gaps?: number;
  /** Makes those with a high first answer to the first item likelier to leave. Default: false. */
  selectiveDropOut?: boolean;
  seed?: number;
}

const LEVEL_CORRELATION = 0.4;

/** The steps before the first wave, in which lags reach their steady state. */
const BURN_IN = 8;

/** Mostly positive couplings, scaled so that no item's strength passes 0.9, which keeps I - Omega positive definite. */
function randomCouplings(size: number, density: number, random: Random): Float64Array {
  const couplings = new Float64Array(size * size);
  const strengths = new Float64Array(size);
  for (const { from, to } of allPairs(size)) {
    if (random.uniform() >= density && to !== from + 1) continue;
    const weight = 0.1 + 0.2 * random.uniform();
    couplings[from * size + to] = couplings[to * size + from] = random.uniform() < 0.15 ? -weight : weight;
    strengths[from] += weight;
    strengths[to] += weight;
  }
  const shrink = (item: number): number => Math.min(1, 0.9 / strengths[item]);
  return couplings.map((coupling, at) => coupling * Math.min(shrink(Math.floor(at / size)), shrink(at % size)));
}

export interface SimulatedPanel {
  panel: Panel;
  /** The true Omega. */
  couplings: Float64Array;
}

/** A seeded panel: answer = mean + the person's level + the arm's shift + noise from Delta (I - Omega)^-1 Delta. */
export function simulatePanel(options: SimulatePanelOptions = {}): SimulatedPanel {
  const {
    people = 500,
    items: size = 10,
    temperatures = [0.25, 0.25, 0.25, 0.25],
    days,
    lags,
    gaps = 0,
    mean = 0,
    levels = 7,
  } = options;
  const { personSpread = 0.25, unequalNoise = 0, dissonance, dropOut = 0, after = temperatures.length >> 1 } = options;
  const random = createRandom(options.seed ?? 1);
  const couplings = options.couplings ?? randomCouplings(size, options.density ?? 0.25, random);
  const factor = factorise(
    couplings.map((coupling, at) => (at % (size + 1) ? -coupling : 1)),
    size,
  );
  const noise = (): Float64Array => backSolve(factor, size, new Float64Array(size).map(random.normal));
  const record = (value: number): number => (levels === Infinity ? value : nearestLevel(value, levels));
  const scale = { range: [1, Math.min(levels, 101)] as Item['range'], reversed: false, levels: Math.min(levels, 101) };
  const arms = Object.entries(options.arms ?? {});
  const waves = temperatures.length;
  const answers = new Float64Array(people * waves * size);
  for (let person = 0; person < people; person++) {
    const [arm, shift] = arms[person % arms.length] ?? ['', 0];
    const general = Math.sqrt(LEVEL_CORRELATION) * random.normal();
    const level = new Float64Array(size).map(
      () => mean + personSpread * (general + Math.sqrt(1 - LEVEL_CORRELATION) * random.normal()),
    );
    const own = Math.exp(unequalNoise * random.normal());
    let mood = noise();
    let deviation: Float64Array = new Float64Array(size);
    const advance = (fresh: Float64Array): Float64Array =>
      lags ? fresh.map((value, i) => value + dotAt(lags, i * size, deviation, 0, size)) : fresh;
    for (let step = 0; lags && step < BURN_IN; step++)
      deviation = advance(noise().map((x) => own * temperatures[0] * x));
    temperatures.forEach((temperature, wave) => {
      const kept = days && wave > 0 ? Math.exp((days[wave - 1] - days[wave]) / 20) : 0;
      mood = noise().map((fresh, i) => kept * mood[i] + Math.sqrt(1 - kept ** 2) * fresh);
      const start = (person * waves + wave) * size;
      deviation = advance(noise().map((fresh, i) => (own * temperature * (mood[i] + fresh)) / Math.SQRT2));
      let sheet: Float64Array = deviation.map((value, i) => level[i] + (wave >= after ? shift : 0) + value);
      if (dissonance && wave === after && arm !== 'control') {
        const dynamics = { couplings, levels: level.map(() => scale.levels), temperature: dissonance.temperature };
        sheet = evolveBeliefs(answers.slice(start - size, start), dynamics, dissonance.steps, random);
      }
      answers.set(sheet.map(record), start);
    });
    const leaning = options.selectiveDropOut ? 1 + 0.8 * Math.sign(answers[person * waves * size] - mean) : 1;
    const stay = random.uniform() < dropOut * leaning ? 1 + random.integer(waves - 1) : waves;
    answers.fill(Number.NaN, (person * waves + stay) * size, (person + 1) * waves * size);
  }
  for (let at = 0; gaps > 0 && at < answers.length; at++) if (random.uniform() < gaps) answers[at] = Number.NaN;
  const items = Array.from({ length: size }, (_, i): Item => {
    const kind = i < 0.6 * size ? 'moral' : 'social';
    return { name: `${kind}${i + 1}`, kind, ...scale };
  });
  const numbers = (length: number): string[] => Array.from({ length }, (_, i) => String(i + 1));
  const design = arms.length > 0 && {
    arms: Array.from({ length: people }, (_, person) => arms[person % arms.length][0]),
    intervention: { before: after - 1, after, control: arms.find(([name]) => name === 'control')?.[0] },
  };
  return {
    panel: createPanel({ people: numbers(people), waves: numbers(waves), items, ...design }, answers),
    couplings,
  };
}
