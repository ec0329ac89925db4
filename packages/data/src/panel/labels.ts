/** A wording without case, spacing and the kind of apostrophe. */
export function labelKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/** The number in `5 - Strongly agree`, `(5) Strongly agree` or `Strongly agree (5)`, or NaN. */
export function numberInLabel(text: string): number {
  const match = /^[([]?(-?\d+)(?:[)\].:=]| [-–=]|[-–]| )\s*\p{L}\D*$|^\p{L}\D*[([](-?\d+)[)\]]$/u.exec(text);
  return match ? Number(match[1] ?? match[2]) : Number.NaN;
}

/** `Strongly agree` for `5. Strongly agree`. */
export function withoutNumber(text: string): string {
  return Number.isNaN(numberInLabel(text)) ? text : text.replace(/^\P{L}+|\s*[([]-?\d+[)\]]$/gu, '');
}

/** From weak to strong. */
const DEGREES = [
  ...['slightly', 'a little', 'mildly', 'tend to', 'somewhat', 'probably', 'moderately', 'mostly', ''],
  ...['much', 'a lot', 'a great deal', 'strongly', 'definitely', 'very strongly', 'totally', 'completely'],
];
/** Each pair of sides, the higher first. */
const SIDES = [
  'agree',
  'disagree',
  'yes',
  'no',
  'true',
  'false',
  'support',
  'oppose',
  'approve',
  'disapprove',
  'increase',
  'decrease',
  'better',
  'worse',
];
const SIDED = new RegExp(`^(.*?) ?\\b(${SIDES.join('|')})\\b ?(.*)$`);

function parseSide(text: string): { side: number; strength: number } {
  const [, before = '', side, after = ''] =
    SIDED.exec(
      labelKey(text)
        .replace(/\bfavou?r\b/, 'support')
        .replace('creased', 'crease'),
    ) ?? [];
  return { side: SIDES.indexOf(side), strength: DEGREES.indexOf(before + after) + 1 };
}

/** The side and strength of a common wording, with 0 in the middle; NaN for any other. */
export function agreement(text: string): number {
  if (
    /^(neutral|undecided|((kept|keep|stay|stayed) )?(about )?(the )?same|neither( \w+,? n?or \w+)?)$/.test(
      labelKey(text),
    )
  )
    return 0;
  const { side, strength } = parseSide(text);
  if (side < 0 || strength === 0) return Number.NaN;
  return side % 2 ? -strength : strength;
}

/** The higher side of the scale that these wordings come from, such as `agree` or `yes`. */
export function sideOf(wordings: readonly string[]): string | undefined {
  const sided = wordings.find((text) => agreement(text));
  return sided && SIDES[parseSide(sided).side & ~1];
}

/** The symmetric scale that these wordings come from, as values of `agreement` from low to high. */
export function agreementScale(wordings: Iterable<string>): number[] {
  const known = [...wordings].map(agreement).filter((value) => !Number.isNaN(value));
  return [...new Set(known.flatMap((value) => [value, 0 - value]))].sort((a, b) => a - b);
}
