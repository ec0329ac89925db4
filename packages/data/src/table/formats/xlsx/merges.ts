import type { Archive } from './archive.js';

/** 0 for `A7`, 26 for `AA7`. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 3 && reference.charCodeAt(at) > 64; at++) column = 26 * column + reference.charCodeAt(at) - 64;
  return column - 1;
}

interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
  value?: string;
}

/** Gives the function that fills each row's merged cells with the value of their first. Rows must come in order. */
export async function mergeFiller(archive: Archive, part: string): Promise<(row: string[], number: number) => void> {
  const waiting: Merge[] = [];
  const open = (tag: string, { ref = '' }: Record<string, string>): void => {
    const [, first, top, last, bottom] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/.exec(ref) ?? [];
    if (tag === 'mergeCell' && first)
      waiting.push({ top: +top, bottom: +bottom, left: columnOf(first), right: columnOf(last) });
  };
  // They are listed after the sheet's rows.
  await archive.read(part, { open }, 'mergeCells');
  waiting.sort((a, b) => b.top - a.top);
  let active: Merge[] = [];
  return (row, number) => {
    while (waiting.length > 0 && waiting[waiting.length - 1].top <= number) {
      const merge = waiting.pop() as Merge;
      active.push({ ...merge, value: merge.top === number ? row[merge.left] : '' });
    }
    if (active.length > 0) active = active.filter(({ bottom, value }) => value && bottom >= number);
    for (const { top, left, right, value = '' } of active) {
      // What is merged across an otherwise empty row is a title or a footnote.
      if (right > left && row.filter(Boolean).length <= Number(top === number)) continue;
      while (row.length <= right) row.push('');
      row.fill(value, left, right + 1);
    }
  };
}
