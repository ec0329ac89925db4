import { crossProducts } from '@beliefspace/stats';

/** Answers by person, wave and item, on [-1, 1], with NaN in the gaps. */
export interface Answers {
  people: number;
  waves: number;
  /** The number of items. */
  size: number;
  values: Float64Array;
}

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

/** How many answer sheets hold each pair of items. */
export function pairCounts(answers: Answers): Float64Array {
  const { values, size } = answers;
  if (!hasGaps(answers)) return new Float64Array(size * size).fill(values.length / size);
  return crossProducts(givenMask(answers), size);
}

/** The answers of the people at these positions. */
export function selectAnswers(answers: Answers, people: readonly number[]): Answers {
  const width = answers.waves * answers.size;
  const values = new Float64Array(people.length * width);
  for (const [row, person] of people.entries())
    values.set(answers.values.subarray(person * width, (person + 1) * width), row * width);
  return { ...answers, people: people.length, values };
}

/** The answers to the items at these positions. */
export function selectItems(answers: Answers, items: readonly number[]): Answers {
  const values = new Float64Array(answers.people * answers.waves * items.length);
  for (let at = 0, start = 0; at < values.length; start += answers.size)
    for (const item of items) values[at++] = answers.values[start + item];
  return { people: answers.people, waves: answers.waves, size: items.length, values };
}

/** The answers less their arm's mean at that wave. `arms` numbers each person's arm from 0. Gaps stay gaps. */
export function centreAnswers({ people, waves, size, values }: Answers, arms?: ArrayLike<number>): Answers {
  const width = waves * size;
  let count = 1;
  for (let person = 0; arms && person < people; person++) count = Math.max(count, arms[person] + 1);
  const [counts, totals] = [0, 1].map(() => new Float64Array(count * width));
  for (let person = 0, at = 0; person < people; person++) {
    for (let cell = (arms?.[person] ?? 0) * width, end = cell + width; cell < end; cell++, at++) {
      if (Number.isNaN(values[at])) continue;
      counts[cell]++;
      totals[cell] += values[at];
    }
  }
  const centred = values.slice();
  for (let person = 0, at = 0; person < people; person++) {
    for (let cell = (arms?.[person] ?? 0) * width, end = cell + width; cell < end; cell++)
      centred[at++] -= totals[cell] / counts[cell];
  }
  return { people, waves, size, values: centred };
}
