import { mean } from '@beliefspace/stats';
import type { Column } from './table.js';

/** What follows the stem of a grid: ` - ` in Qualtrics, a bare `-` in its legacy export, and ` [` in Google Forms. */
const AFTER_STEM = / - |(?<=[?.:…])-(?=\S)| \[(?=.*\]$)/g;
const ASKS_FOR_AGREEMENT = /agree|statement/i;

const wording = ({ name, label }: Column): string => label || name;
const stemEnds = (text: string): number[] => [...text.matchAll(AFTER_STEM)].map((end) => end.index + end[0].length);

/** The rows of each grid, with the longest stem that they share. */
function findGrids(columns: readonly Column[]): { stem: string; rows: Column[] }[] {
  const grids = new Map<string, Column[]>();
  for (const column of columns) {
    const [end] = column.isRecord ? [] : stemEnds(wording(column));
    const start = wording(column).slice(0, end);
    if (end) grids.get(start)?.push(column) ?? grids.set(start, [column]);
  }
  return [...grids].flatMap(([start, rows]) => {
    if (rows.length === 1) return rows[0].label && ASKS_FOR_AGREEMENT.test(start) ? { stem: start, rows } : [];
    const first = wording(rows[0]);
    const stems = stemEnds(first).map((end) => first.slice(0, end));
    return { stem: stems.findLast((stem) => rows.every((row) => wording(row).startsWith(stem))) ?? start, rows };
  });
}

/**
 * Takes the question of a grid off its rows' wordings, which leaves the statements. It stays where a row says too
 * little without it: "Police" under a question on trust, or under two questions.
 */
export function withoutStems(columns: readonly Column[]): readonly Column[] {
  const grids = findGrids(columns).map(({ stem, rows }) => {
    const texts = rows.map((row) => wording(row).slice(stem.length, stem.endsWith('[') ? -1 : undefined));
    return { stem, rows, texts };
  });
  const stemsOf = new Map<string, number>();
  for (const { texts } of grids) for (const text of new Set(texts)) stemsOf.set(text, (stemsOf.get(text) ?? 0) + 1);
  const changed = new Map<Column, Column>();
  for (const { stem, rows, texts } of grids) {
    // Without spaces, as in Chinese, a word has about two characters.
    const words = mean(texts.map((text) => text.split(/\s+|(?<=\p{Lo}{2})/u).length));
    const isQuestion = /[?？:]|\S+ \S+ \S+ \S+ |\p{Lo}{6}/u.test(stem);
    const standAlone = ASKS_FOR_AGREEMENT.test(stem) || (isQuestion && words >= 3);
    const isStripped = standAlone && texts.every((text) => text && stemsOf.get(text) === 1);
    for (const [i, row] of rows.entries()) changed.set(row, { ...row, stem, ...(isStripped && { label: texts[i] }) });
  }
  return columns.map((column) => changed.get(column) ?? column);
}
