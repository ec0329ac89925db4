import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { InputError } from './input-error.js';

/** A seeded source of random numbers. */
export interface Random {
  /** Uniform on [0, 1), in steps of 2^-32. */
  uniform(): number;
  /** Uniform on 0, 1, ..., `count` - 1. */
  integer(count: number): number;
  /** Standard normal. */
  normal(): number;
}

/** The finaliser of MurmurHash3: neighbouring integers give unrelated results. */
function scramble(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/**
 * A generator fixed by an integer seed. Further integers name an independent stream, so that resample or step number
 * `i` draws the same numbers wherever and whenever it runs: `createRandom(seed, i)`.
 */
export function createRandom(seed: number, ...stream: number[]): Random {
  if (![seed, ...stream].every(Number.isInteger))
    throw new InputError(`A seed must be a whole number, not ${[seed, ...stream]}.`);
  // The generator is linear, so related states would give related streams: hash each of its four words.
  const word = (lane: number): number =>
    [seed, ...stream].reduce((state, part) => scramble(scramble(state + 0x9e3779b9) ^ part), lane);
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map(word));
  const uniform = (): number => (generator.next() >>> 0) / 2 ** 32;
  return {
    uniform,
    integer: (count) => Math.floor(uniform() * count),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}

/** Shuffles in place (Fisher-Yates) and returns its argument. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(values: T, random: Random): T {
  for (let i = values.length - 1; i > 0; i--) {
    const j = random.integer(i + 1);
    const held = values[i];
    values[i] = values[j];
    values[j] = held;
  }
  return values;
}
