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
