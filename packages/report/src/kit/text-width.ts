export const FONT_SIZE = 12;
export const FONT_FAMILY = 'Arial, Helvetica, sans-serif';
/** The width of Arial's digits, in ems. A font that stands in for it is scaled to match, so that labels still fit. */
export const FONT_SIZE_ADJUST = 'ch-width 0.556';

// Figures are drawn without a browser, so widths are upper estimates for Arial, in ems.
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ijlft.,:;!|'’ I]/, 0.29],
  [/[r()-]/, 0.34],
  [/[mwMW%@]/, 0.95],
  [/[a-z0-9à-ÿ−–]/, 0.56],
  [/[ -߿]/, 0.75],
  [/\p{Extended_Pictographic}/u, 1.3],
];

const widths = new Map<string, number>();

function widthOf(character: string): number {
  const width = widths.get(character) ?? FONT_SIZE * (WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1);
  widths.set(character, width);
  return width;
}

export const textWidth = (text: string): number => [...text].reduce((total, c) => total + widthOf(c), 0);

/** The start of a line that fits `width` together with an ellipsis. */
function startOf(line: string, width: number): string {
  let kept = '';
  let used = widthOf('…');
  for (const character of line) {
    used += widthOf(character);
    if (used > width) break;
    kept += character;
  }
  return kept.trimEnd();
}

/** The text on one line, without the characters that XML forbids. Cut to fit `width`, it keeps a closing "(reversed)" or the like. */
export function fitText(text: string, width: number): string {
  const line = text.replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]+/gu, ' ').trim();
  if (line.length < width && textWidth(line) <= width) return line;
  const [remark = ''] = / \([^()]{1,10}\)$/.exec(line) ?? [];
  const kept = textWidth(remark) < 0.7 * width ? remark : '';
  return `${startOf(line, width - textWidth(kept))}…${kept}`;
}

/** The text on at most `most` lines, broken at a space where there is one. The last may be cut. */
export function wrapText(text: string, width: number, most = 2): string[] {
  const whole = fitText(text, (most + 1) * width);
  if (most === 1 || textWidth(whole) <= width) return [fitText(whole, width)];
  const start = startOf(whole, width);
  const space = start.lastIndexOf(' ');
  const end = space > start.length / 2 ? space : start.length;
  return [whole.slice(0, end), ...wrapText(whole.slice(end), width, most - 1)];
}
