import { crossProducts, dot, sum } from '@beliefspace/stats';

/** Answers by person, wave and item, on [-1, 1], with NaN in the gaps. */
export interface Answers {
  people: number;
  waves: number;
  /** The number of items. */
  size: number;
  values: Float64Array;
  /** Each person's survey weight, as `effectiveWeights` scales them. */
  weights?: Float64Array;
}

/** Scales weights to add up to Kish's effective sample size, sum(w)^2 / sum(w^2), so that they can stand for people. */
export function effectiveWeights(weights: Float64Array): Float64Array {
  const scale = sum(weights) / dot(weights, weights);
  return weights.map((weight) => scale * weight);
}

export const weightsOf = ({ people, weights }: Answers): Float64Array => weights ?? new Float64Array(people).fill(1);

/** How many people the answers are worth. */
export const effectiveSize = ({ people, weights }: Answers): number => (weights ? sum(weights) : people);

/** One person's answers at one wave, as a view. */
export function sheetOf({ waves, size, values }: Answers, person: number, wave: number): Float64Array {
  const start = (person * waves + wave) * size;
  return values.subarray(start, start + size);
}

/** How many of these values are not gaps. */
export function countAnswered(values: Float64Array): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) count++;
  return count;
}

export const hasGaps = ({ values }: Answers): boolean => countAnswered(values) < values.length;

/** The answers that were given to each item at one wave. */
export function givenAnswers({ people, waves, size, values }: Answers, wave: number): Float64Array[] {
  const columns = new Float64Array(size * people);
  const counts = new Int32Array(size);
  for (let person = 0; person < people; person++) {
    for (let item = 0, at = (person * waves + wave) * size; item < size; item++, at++) {
      if (!Number.isNaN(values[at])) columns[item * people + counts[item]++] = values[at];
    }
  }
  return Array.from(counts, (count, item) => columns.subarray(item * people, item * people + count));
}

/** 1 for each answer, and 0 for each gap. */
export function givenMask({ values }: Pick<Answers, 'values'>): Float64Array {
  const given = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) if (!Number.isNaN(values[at])) given[at] = 1;
  return given;
}

/** How many answer sheets hold each pair of items, each counted by its weight. */
export function pairCounts(answers: Answers): Float64Array {
  const { people, waves, size, weights } = answers;
  if (!hasGaps(answers)) return new Float64Array(size * size).fill(waves * effectiveSize(answers));
  const bySheet = weights && new Float64Array(people * waves).map((_, row) => weights[Math.floor(row / waves)]);
  return crossProducts(givenMask(answers), size, bySheet);
}

/** The answers of the people at these positions. */
export function selectAnswers(answers: Answers, people: readonly number[]): Answers {
  const width = answers.waves * answers.size;
  const values = new Float64Array(people.length * width);
  for (const [row, person] of people.entries())
    values.set(answers.values.subarray(person * width, (person + 1) * width), row * width);
  const { weights } = answers;
  return {
    ...answers,
    people: people.length,
    values,
    weights: weights && Float64Array.from(people, (person) => weights[person]),
  };
}

/** The answers at the waves at these positions. */
export function selectWaves(answers: Answers, waves: readonly number[]): Answers {
  const { people, size, weights } = answers;
  const values = new Float64Array(people * waves.length * size);
  for (let person = 0, row = 0; person < people; person++)
    for (const wave of waves) values.set(sheetOf(answers, person, wave), size * row++);
  return { people, waves: waves.length, size, values, weights };
}

/** The answers to the items at these positions. */
export function selectItems(answers: Answers, items: readonly number[]): Answers {
  const values = new Float64Array(answers.people * answers.waves * items.length);
  for (let at = 0, start = 0; at < values.length; start += answers.size)
    for (const item of items) values[at++] = answers.values[start + item];
  return { people: answers.people, waves: answers.waves, size: items.length, values, weights: answers.weights };
}

/** The answers less their arm's mean at that wave. `arms` numbers each person's arm from 0. Gaps stay gaps. */
export function centreAnswers({ people, waves, size, values, weights }: Answers, arms?: ArrayLike<number>): Answers {
  const width = waves * size;
  let count = 1;
  for (let person = 0; arms && person < people; person++) count = Math.max(count, arms[person] + 1);
  const [counts, totals] = [0, 1].map(() => new Float64Array(count * width));
  for (let person = 0, at = 0; person < people; person++) {
    for (let cell = (arms?.[person] ?? 0) * width, end = cell + width; cell < end; cell++, at++) {
      if (Number.isNaN(values[at])) continue;
      const weight = weights ? weights[person] : 1;
      counts[cell] += weight;
      totals[cell] += weight * values[at];
    }
  }
  const centred = values.slice();
  for (let person = 0, at = 0; person < people; person++) {
    for (let cell = (arms?.[person] ?? 0) * width, end = cell + width; cell < end; cell++)
      centred[at++] -= totals[cell] / counts[cell];
  }
  return { people, waves, size, values: centred, weights };
}
