/** A wording without case, spacing and the kind of apostrophe. */
export function labelKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

const NO_ANSWER =
  /^((i )?(dont|do not) know|dk|refused?|no answer|not (applicable|asked|answered)|skipped|(i )?prefer not to (say|answer))$/;

/** Whether a wording says that no answer was given. */
export function meansNoAnswer(text: string): boolean {
  return NO_ANSWER.test(labelKey(text));
}

/** The number in `5 - Strongly agree`, `(5) Strongly agree` or `Strongly agree (5)`, or NaN. */
export function numberInLabel(text: string): number {
  const match = /^[([]?(-?\d+)(?:[)\].:=]| [-–=]|[-–]| )\s*\p{L}\D*$|^\p{L}\D*[([](-?\d+)[)\]]$/u.exec(text);
  return match ? Number(match[1] ?? match[2]) : Number.NaN;
}

const DEGREES = ['slightly', 'somewhat', 'moderately', '', 'strongly', 'completely'];

/** The side and strength of a common wording, with 0 in the middle; NaN for any other. */
export function agreement(text: string): number {
  const key = labelKey(text);
  if (/^(neutral|undecided|neither( (dis)?agree n?or (dis)?agree)?)$/.test(key)) return 0;
  const [, before = '', side, after = ''] =
    /^(?:(\w+) )?(agree|disagree|yes|no|true|false|support|oppose|approve|disapprove)(?: (\w+))?$/.exec(key) ?? [];
  const strength = DEGREES.indexOf(before + after) + 1;
  if (!side || strength === 0) return Number.NaN;
  return /^(dis|no|false|oppose)/.test(side) ? -strength : strength;
}

/** The symmetric scale that these wordings come from, as values of `agreement` from low to high. */
export function agreementScale(wordings: Iterable<string>): number[] {
  const known = [...wordings].map(agreement).filter((value) => !Number.isNaN(value));
  return [...new Set(known.flatMap((value) => [value, 0 - value]))].sort((a, b) => a - b);
}
