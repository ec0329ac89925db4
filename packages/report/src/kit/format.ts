import { pText } from '@beliefspace/core';

const formats = new Map<number, Intl.NumberFormat>();

/** A number with this many decimals, thousands separators and a true minus sign. */
export function fixed(value: number, decimals = 2): string {
  const options = {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: 'negative',
  } as const;
  const format = formats.get(decimals) ?? new Intl.NumberFormat('en', options);
  formats.set(decimals, format);
  return format.format(value).replace('-', '−');
}

export const percent = (share: number, decimals = 0): string => `${fixed(100 * share, decimals)}%`;

/** "1 statement", "1,200 statements". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${fixed(count, 0)} ${count === 1 ? one : many}`;

/** "p = 0.020" or "p < 0.001", kept on one line. */
export const pInline = (p: number): string => pText(p).replaceAll(' ', '\u00a0');

/** "a, b and c". */
export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** A user's text inside one of our sentences: in quotation marks, without its full stop, and cut short if it is long. */
export function quoted(text: string): string {
  const characters = [
    ...text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/(?<!\.)[.。]$/, ''),
  ];
  return `“${characters.length > 160 ? `${characters.slice(0, 159).join('')}…` : characters.join('')}”`;
}

/** "r = 0.31, p = 0.020". */
export const correlationText = (test: { r: number; p: number } | null): string =>
  test ? `r = ${fixed(test.r)}, ${pInline(test.p)}` : 'too few for a correlation';
