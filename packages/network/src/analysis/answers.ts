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

/** Everybody's answers to one item at one wave. */
export function itemColumn({ people, waves, size, values }: Answers, wave: number, item: number): Float64Array {
  const column = new Float64Array(people);
  for (let person = 0; person < people; person++) column[person] = values[(person * waves + wave) * size + item];
  return column;
}
