import { pValue } from '@beliefspace/core';
import { fixed } from './format.js';
import { type Html, html } from './html.js';
import { textWidth } from './text-width.js';

export type Cell = string | number | null;

/** A row of a table. Its keys are the column headings, and the axis titles of a figure drawn from it. */
export type Row = Record<string, Cell>;

export interface Table {
  /** The file's name, without its extension. */
  name: string;
  title: string;
  caption?: string;
  rows: readonly Row[];
  /** How many rows the page shows. Default 15. The CSV has them all. */
  shown?: number;
}

export const headerOf = (rows: readonly Row[]): string[] => Object.keys(rows[0]);

/** A number that is not finite is a blank. */
export const cellOf = (value: Cell): Cell => (typeof value === 'number' && !Number.isFinite(value) ? null : value);

/** One format for a whole column, so that its decimal points line up. */
function numberFormat(heading: string, numbers: number[]): (value: number) => string {
  if (/^p($|,)/.test(heading)) return pValue;
  if (numbers.every(Number.isInteger)) return (value) => fixed(value, 0);
  const largest = Math.max(...numbers.map(Math.abs));
  const decimals = largest >= 100 ? 1 : largest >= 10 ? 2 : largest >= 0.01 ? 3 : 5;
  return (value) => fixed(value, decimals);
}

export function tableMarkup(rows: readonly Row[]): Html {
  const columns = headerOf(rows).map((heading) => {
    const cells = rows.map((row) => cellOf(row[heading]));
    const numbers = cells.filter((cell) => typeof cell === 'number');
    const format = numberFormat(heading, numbers);
    const long = cells.some((cell) => typeof cell === 'string' && textWidth(cell) > 180);
    const kind = numbers.length ? 'number' : long ? 'prose' : 'text';
    return { heading, kind, texts: cells.map((cell) => (typeof cell === 'number' ? format(cell) : (cell ?? '–'))) };
  });
  const head = columns.map(({ heading, kind }) => html`<th scope="col" class="${kind}">${heading}</th>`);
  const line = (i: number): Html[] =>
    columns.map(
      ({ kind, texts }) => html`<td class="${kind}"${kind === 'prose' && html` dir="auto"`}>${texts[i]}</td>`,
    );
  const body = rows.map((_, i) => html`<tr>${line(i)}</tr>\n`);
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
