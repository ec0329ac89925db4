import { pValue, toCsv } from '@beliefspace/core';
import type { Tally } from '@beliefspace/groups';
import { fixed } from './format.js';
import { type Html, html } from './html.js';
import { ANSWERS, tallyMarkup } from './tally.js';
import { FONT_SIZE, textWidth } from './text-width.js';

/** A tally is one cell on the page, and three columns in the CSV. */
type Cell = string | number | Tally | null;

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
  /** The columns that the page shows. Default: all, as in the CSV. */
  columns?: readonly string[];
}

/** A number that is not finite is a blank. */
const cellOf = (value: Cell): Cell => (typeof value === 'number' && !Number.isFinite(value) ? null : value);
const isTally = (cell: Cell): cell is Tally => typeof cell === 'object' && cell !== null;

/** The rows as CSV. What they are is said in a last column, `About`, as a line of comment would trip up CSV readers. */
export function tableCsv(rows: readonly Row[], about: string): string {
  const headings = Object.keys(rows[0]);
  const header = headings.flatMap((heading) =>
    isTally(rows[0][heading]) ? ANSWERS.map((answer) => `${heading}: ${answer}`) : heading,
  );
  const lines = rows.map((row, i) => {
    const line: Exclude<Cell, Tally>[] = [];
    for (const heading of headings) {
      const cell = cellOf(row[heading]);
      if (isTally(cell)) line.push(...ANSWERS.map((answer) => cell[answer]));
      else line.push(cell);
    }
    return [...line, i ? null : about];
  });
  // Without the byte-order mark, Excel reads UTF-8 as the local code page.
  return `\uFEFF${toCsv([...header, 'About'], lines)}`;
}

/** One format for a whole column, so that its decimal points line up. */
function numberFormat(heading: string, numbers: number[]): (value: number) => string {
  if (/^p($|,)/.test(heading)) return pValue;
  if (numbers.every(Number.isInteger)) return (value) => fixed(value, 0);
  const largest = Math.max(...numbers.map(Math.abs));
  const decimals = largest >= 100 ? 1 : largest >= 10 ? 2 : largest >= 0.01 ? 3 : 5;
  return (value) => fixed(value, decimals);
}

/** Widths in ems: of the longest text that stays on one line, and the least of the columns that wrap. */
const [LONGEST_UNBROKEN, PROSE, TALLY] = [15, 14, 7];
const ems = (text: string): number => textWidth(text) / FONT_SIZE;

function columnOf(heading: string, cells: Cell[]) {
  const numbers = cells.filter((cell) => typeof cell === 'number');
  const format = numberFormat(heading, numbers);
  const contents = cells.map((cell) =>
    isTally(cell) ? tallyMarkup(cell) : typeof cell === 'number' ? format(cell) : (cell ?? '–'),
  );
  const widest = Math.max(...contents.map((content) => (typeof content === 'string' ? ems(content) : TALLY)));
  const kind = cells.some(isTally) ? 'tally' : widest > LONGEST_UNBROKEN ? 'prose' : numbers.length ? 'number' : 'text';
  // Headings are bold, and wrap between words unless a word is too long for that.
  const word = 1.1 * Math.max(...heading.split(' ').map(ems));
  const broken = word > PROSE;
  return {
    heading,
    kind,
    contents,
    broken,
    least: Math.max(kind === 'prose' ? PROSE : widest, Math.min(word, PROSE)) + 1,
  };
}

/** The table tells the style sheet its least width, so that paper, which cannot scroll, gets type small enough to fit. */
export function tableMarkup({ title, rows, columns: headings = Object.keys(rows[0]) }: Omit<Table, 'name'>): Html {
  const columns = headings.map((heading) =>
    columnOf(
      heading,
      rows.map((row) => cellOf(row[heading])),
    ),
  );
  const head = columns.map(
    ({ heading, kind, broken }) => html`<th scope="col" class="${kind}${broken && ' broken'}">${heading}</th>`,
  );
  const line = (i: number): Html[] =>
    columns.map(
      ({ kind, contents }) => html`<td class="${kind}"${kind === 'prose' && html` dir="auto"`}>${contents[i]}</td>`,
    );
  const body = rows.map((_, i) => html`<tr>${line(i)}</tr>\n`);
  const least = Math.ceil(columns.reduce((total, column) => total + column.least, 0));
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${title}"><table style="--ems:${least}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
