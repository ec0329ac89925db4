import type { Answers } from '../analysis/answers.js';
import type { Tally } from './latent-scale.js';

/** A finer scale, such as a slider, is cut into this many grades of equal size. */
const MOST_GRADES = 24;

/** With two grades in use, a wider spread cannot be told from a shifted mean. A grade is in use from this many answers. */
const LEAST_IN_GRADE = 3;

/** One item's answers as ordered grades. */
export interface Graded extends Tally {
  item: number;
  /** By person and wave; -1 for a gap. */
  grades: Int8Array;
  /** The mean answer in each grade. */
  scores: number[];
}

/** Null for an item that does not use three grades at every wave. `arms` numbers each person's arm from 0. */
export function gradeItem(
  { people, waves, size, values, weights }: Answers,
  item: number,
  arms: Int32Array,
): Graded | null {
  const column = new Float64Array(people * waves).map((_, row) => values[row * size + item]);
  const frequencies = new Map<number, number>();
  for (const answer of column) if (!Number.isNaN(answer)) frequencies.set(answer, (frequencies.get(answer) ?? 0) + 1);
  const total = column.filter((answer) => !Number.isNaN(answer)).length;
  const enough = frequencies.size > MOST_GRADES ? total / MOST_GRADES : 1;
  const gradeOf = new Map<number, number>();
  const tallied = [{ count: 0, total: 0 }];
  for (const [answer, count] of [...frequencies].sort(([a], [b]) => a - b)) {
    if (tallied[tallied.length - 1].count >= enough) tallied.push({ count: 0, total: 0 });
    const last = tallied[tallied.length - 1];
    last.count += count;
    last.total += count * answer;
    gradeOf.set(answer, tallied.length - 1);
  }
  const grades = new Int8Array(column.length).map((_, row) => gradeOf.get(column[row]) ?? -1);
  const zeros = (length: number): number[][] => Array.from({ length }, () => tallied.map(() => 0));
  const [counts, byWave] = [zeros((arms.reduce((a, b) => Math.max(a, b)) + 1) * waves), zeros(waves)];
  grades.forEach((grade, row) => {
    if (grade < 0) return;
    counts[cellOf(row, waves, arms)][grade] += weights?.[Math.floor(row / waves)] ?? 1;
    byWave[row % waves][grade]++;
  });
  if (byWave.some((own) => own.filter((count) => count >= LEAST_IN_GRADE).length < 3)) return null;
  return { item, waves, counts, grades, scores: tallied.map(({ count, total }) => total / count) };
}

/** The cell of a row, which is a person at a wave. */
export const cellOf = (row: number, waves: number, arms: Int32Array): number =>
  arms[Math.floor(row / waves)] * waves + (row % waves);
