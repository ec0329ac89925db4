import Papa from 'papaparse';

/** Text that a spreadsheet would run as a formula. A plain negative number is none. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;

/** CSV text. `null` is blank, and text that starts like a formula gets a leading apostrophe. */
export function toCsv(
  header: readonly string[],
  rows: Iterable<readonly (string | number | boolean | null)[]>,
): string {
  return `${Papa.unparse([header, ...rows], { newline: '\n', escapeFormulae: FORMULA })}\n`;
}
