import { isBlank } from '../table/cells.js';

/**
 * Two texts are the same statement when this is equal: they differ at most in letter case, spacing, Unicode form, the
 * style of quotation marks, and a closing full stop or exclamation mark. `1.5%` and `15%` stay apart.
 */
export function statementIdentity(text: string): string {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s+/g, ' ')
    .trim();
  return plain.replace(/(?<=[^.!。 ])[.!。 ]+$/, '');
}

/** The id in a cell of authors, or `''`. pandas writes 7 as `7.0` in a column that has gaps. */
export function authorId(cell: string, isPerson: (id: string) => boolean): string {
  if (isPerson(cell)) return cell;
  return isBlank(cell) ? '' : cell.replace(/(?<=^\d+)\.0$/, '');
}

/** The sets of ids that may be one person's, typed in several ways. */
export function similarIds(ids: readonly string[]): string[][] {
  const loose = (id: string): string =>
    id
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\.$| \(\d+\)$/, '');
  const known = new Set(ids);
  const alike = new Map<string, string[]>();
  for (const id of ids) {
    const key = loose(id);
    if (key === id) continue;
    if (!alike.has(key)) alike.set(key, known.has(key) ? [key] : []);
    alike.get(key)?.push(id);
  }
  return [...alike.values()].filter((set) => set.length > 1);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Shorter ids first, so that numbers stand in their order. Unlike a collator, this is the same in every locale. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || compareText(a, b);
}
