import type { TextColumn } from '../table/table.js';
import { agreement, agreementScale, labelKey, withoutNumber } from './labels.js';
import { meansNoAnswer, meansUnsure } from './no-answer.js';
import { isUsualCode } from './stray-codes.js';

/** What the value labels of an SPSS or Stata column say about its scale. */
export interface LabelledScale {
  /** Labelled codes that are no answer. */
  unanswered: number[];
  /** Labelled codes that lie beside the scale, whatever they mean. */
  outside: number[];
  /** The labelled points of the scale, by code. Empty where the labels give no scale. */
  points: Point[];
  /** Whether the labels are degrees of something, and not categories. */
  isGraded: boolean;
}

export interface Point {
  code: number;
  wording: string;
}

const GRADE = new RegExp(
  '\\b(strongly|very|extremely|somewhat|slightly|fairly|quite|moderately|completely|not at all|a little|a lot|a great deal|' +
    'hardly|too (little|much)|never|rarely|sometimes|often|always|poor|good|excellent|essential|(dis)?agree)\\b',
  'i',
);

/** Made on first use, since that takes 10 ms. */
let words: Intl.Segmenter | undefined;

/**
 * How many points share a word with their mirror image and with no other point, as "eher nicht" does with "eher ja".
 * This finds the ends of a two-sided scale in any language.
 */
function mirroredPairs(points: readonly Point[]): number {
  if (points.length > 12) return 0;
  words ??= new Intl.Segmenter('en', { granularity: 'word' });
  const holders = new Map<string, number[]>();
  for (const [index, { wording }] of points.entries()) {
    const own = [...words.segment(labelKey(wording))].filter((part) => part.isWordLike).map((part) => part.segment);
    for (const word of new Set(own)) holders.set(word, [...(holders.get(word) ?? []), index]);
  }
  const pairs = [...holders.values()].filter(([a, b, more]) => !more && a + b === points.length - 1 && b - a > 1);
  return new Set(pairs.map(([a]) => a)).size;
}

export const isWorded = ({ wording }: Point): boolean => !Number.isNaN(agreement(wording));

/** The common wordings, where they make a whole scale and the other labels stand to one side of it. */
function wordedPart(points: Point[]): Point[] | undefined {
  const [first, last] = [points.findIndex(isWorded), points.findLastIndex(isWorded)];
  const known = points.filter(isWorded).map(({ wording }) => wording);
  const others = [...points.slice(0, first), ...points.slice(last + 1)];
  const isWhole = known.length >= 2 && agreementScale(known).length === known.length;
  const isFramed = first > 0 && first === points.length - 1 - last && points[0].code >= 0;
  return isWhole && !isFramed && !others.some(({ wording }) => GRADE.test(wording))
    ? points.slice(first, last + 1)
    : undefined;
}

/** The most points that are evenly spaced, where all others have usual codes for no answer, such as -9 or 98. */
function evenPart(points: Point[], holdsAnswers: (part: Point[]) => boolean): Point[] | undefined {
  const mostBelow = points.findIndex(({ code }) => code >= 0 && !(code === 0 && points[1]?.code > 1));
  const leastKept = points.findLastIndex(({ code }) => !isUsualCode(code)) + 1;
  const isEven = (part: Point[]): boolean =>
    part.every(({ code }, i) => code === part[0].code + i * (part[1].code - part[0].code));
  for (let start = 0; start <= mostBelow; start++) {
    for (let end = points.length; end >= Math.max(leastKept, start + 2); end--) {
      const part = points.slice(start, end);
      if (isEven(part) && holdsAnswers(part)) return part;
    }
  }
  return undefined;
}

/** Leaves out a last label that spoils the symmetry of the others. */
function mirroredPart(points: Point[]): Point[] {
  const shorter = points.slice(0, -1);
  return !GRADE.test(points[points.length - 1].wording) && mirroredPairs(shorter) > mirroredPairs(points)
    ? shorter
    : points;
}

/** Reads the scale off a column's value labels. */
export function labelledScale({ valueLabels = new Map(), isMissing, cells }: TextColumn): LabelledScale {
  const all = [...valueLabels]
    .filter(([code]) => code !== '' && Number.isFinite(Number(code)) && !isMissing?.(code))
    .map(([code, label]): Point => ({ code: Number(code), wording: withoutNumber(label) }))
    .sort((a, b) => a.code - b.code);
  if (all.length === 0) return { unanswered: [], outside: [], points: [], isGraded: false };
  const answers = all.filter(({ wording }) => !meansNoAnswer(wording));
  const isSure = ({ wording }: Point): boolean => !meansUnsure(wording);
  const given = answers
    .slice(answers.findIndex(isSure), answers.findLastIndex(isSure) + 1)
    .filter((point, _, { length }) => length > 1 || isSure(point));
  const bare = [...new Set(cells)].filter((cell) => cell && !valueLabels.has(cell) && !isMissing?.(cell)).map(Number);
  const inner = bare.filter((code) => !isUsualCode(code));
  const holdsAnswers = (part: Point[]): boolean =>
    inner.every((code) => code > part[0].code && code < part[part.length - 1].code);
  let points: Point[] = [];
  if (given.length >= 2 && holdsAnswers(given)) {
    const worded = wordedPart(given);
    const even = evenPart(given, holdsAnswers) ?? given;
    points =
      worded && holdsAnswers(worded) ? worded : mirroredPairs(given) > mirroredPairs(even) ? given : mirroredPart(even);
  }
  const isApart = ({ code }: Point): boolean => isUsualCode(code) && bare.every((other) => Math.abs(other - code) > 1);
  // Counts have labels at their ends too, such as "8 or more".
  const hasGaps =
    inner.length > 0 &&
    points.length > 0 &&
    !points.some(({ wording }) => /\bor (more|older|over)\b|\+$/i.test(wording));
  const codes = (part: Point[]): number[] => part.map(({ code }) => code);
  return {
    unanswered: codes(all.filter((point) => !given.includes(point))),
    outside: codes(given.filter((point) => (points.length > 0 ? !points.includes(point) : isApart(point)))),
    points,
    isGraded:
      hasGaps ||
      mirroredPairs(points) > 0 ||
      points.filter((point) => isWorded(point) || GRADE.test(point.wording)).length >= 2,
  };
}
