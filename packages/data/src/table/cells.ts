const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const MISSING = /^(|na|n\/a|#n\/a|<na>|nan|null|#null!|\.)$/i;

/**
 * The number in a cell, or NaN. A decimal comma and the typographic minus are read. `1,234` is ambiguous, and so NaN,
 * unless the table has `decimalComma`.
 */
export function parseNumber(cell: string, decimalComma = false): number {
  const text = cell.replace(/^[−–]/, '-');
  if (!NUMBER.test(text) || (!decimalComma && MAYBE_THOUSANDS.test(text))) return Number.NaN;
  return Number(text.replace(',', '.'));
}

/** Whether the cell is blank, or holds what R, pandas, SQL, Stata or a spreadsheet writes for a missing value. */
export function isBlank(cell: string): boolean {
  return MISSING.test(cell);
}

/** A typed value as a cell. */
export function toCell(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return String(value);
  return JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? Number(inner) : inner));
}
