import { isDate } from 'node:util/types';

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

/** A slice of a string keeps the whole piece of the file in memory. Its copy does not. */
export const detach = (text: string): string => structuredClone(text);

/** Spelling out a vector's digits and reading them again would take most of the time, so its cell holds its bytes. */
const PACKED = 'float32;base64,';

/** A typed value as a cell. */
export function toCell(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Float32Array || (Array.isArray(value) && value.every((part) => typeof part === 'number'))) {
    return PACKED + Buffer.from(new Float32Array(value).buffer).toString('base64');
  }
  if (isDate(value)) return value.toISOString().replace('T00:00:00.000Z', '');
  return JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? Number(inner) : inner));
}

/** A single-precision number as it was typed: 0.1, and not 0.10000000149. */
export function float32Cell(value: number): string {
  const short = Number.isInteger(value) ? value : Number(value.toPrecision(7));
  return toCell(Math.fround(short) === value ? short : value);
}

/** The numbers of a list column's cell, or of text such as `[0.1, 0.2]` or `[0.1 0.2]`. What is no number is NaN. */
export function parseVector(cell: string): Float32Array {
  if (cell.startsWith(PACKED)) {
    const bytes = new Uint8Array(Buffer.from(cell.slice(PACKED.length), 'base64'));
    return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
  }
  const parts = cell
    .replace(/^[[(]|[\])]$/g, '')
    .trim()
    .split(/\s*,\s*|\s+/);
  return Float32Array.from(parts, (part) => Number(part || Number.NaN));
}
