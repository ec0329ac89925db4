import { type Answers, countAnswered } from '../analysis/answers.js';
import type { Tally } from './latent-scale.js';

/** A finer scale, such as a slider, is cut into this many grades of equal size. */
const MOST_GRADES = 12;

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

/** The highest answer of each grade. */
function gradeTops(column: Float64Array): number[] {
  const sorted = column.toSorted().subarray(0, countAnswered(column));
  const ends: number[] = [];
  for (let at = 0; at < sorted.length; at++) if (sorted[at] !== sorted[at + 1]) ends.push(at + 1);
  const enough = ends.length > MOST_GRADES ? sorted.length / MOST_GRADES : 1;
  const kept = [0];
  for (const end of ends) if (end - kept[kept.length - 1] >= enough || end === sorted.length) kept.push(end);
  return kept.slice(1).map((end) => sorted[end - 1]);
}

/** Null for an item that does not use three grades at every wave. `arms` numbers each person's arm from 0. */
export function gradeItem(
  { people, waves, size, values, weights }: Answers,
  item: number,
  arms: Int32Array,
): Graded | null {
  const column = new Float64Array(people * waves);
  for (let row = 0; row < column.length; row++) column[row] = values[row * size + item];
  const tops = gradeTops(column);
  const zeros = (length: number): number[][] => Array.from({ length }, () => tops.map(() => 0));
  const [counts, byWave] = [zeros((arms.reduce((a, b) => Math.max(a, b)) + 1) * waves), zeros(waves)];
  const [sizes, totals] = zeros(2);
  const grades = new Int8Array(column.length).fill(-1);
  for (let row = 0; row < column.length; row++) {
    if (Number.isNaN(column[row])) continue;
    let grade = 0;
    while (column[row] > tops[grade]) grade++;
    grades[row] = grade;
    counts[cellOf(row, waves, arms)][grade] += weights?.[Math.floor(row / waves)] ?? 1;
    byWave[row % waves][grade]++;
    sizes[grade]++;
    totals[grade] += column[row];
  }
  if (byWave.some((own) => own.filter((count) => count >= LEAST_IN_GRADE).length < 3)) return null;
  return { item, waves, counts, grades, scores: totals.map((total, grade) => total / sizes[grade]) };
}

/** The cell of a row, which is a person at a wave. */
export const cellOf = (row: number, waves: number, arms: Int32Array): number =>
  arms[Math.floor(row / waves)] * waves + (row % waves);
