import type { TextTable } from '../table/table.js';
import { sharedScale, statedNumber, wordingsOf } from './answers.js';
import { countsUp, labelOrder } from './label-order.js';
import type { Profile } from './profile.js';
import type { StudyScale } from './study.js';

/** A column's likely scale, and whether its labels give it or other columns share it. */
export interface Guess extends Pick<StudyScale, 'range' | 'labels'> {
  isScale: boolean;
  /** Values that stand apart from it. */
  stray: number[];
}

type Range = [number, number];

const endsOf = ({ values }: Profile): Range => [values[0], values[values.length - 1]];
const lengthOf = ([low, high]: Range): number => high - low;
const isInside = ([low, high]: Range, outer: Range): boolean => low >= outer[0] && high <= outer[1];
const isRating = (profile: Profile): boolean =>
  profile.isWhole && isInside(endsOf(profile), [-10, 11]) && lengthOf(endsOf(profile)) <= 10;
const isSlider = (ends: Range): boolean => isInside(ends, [0, 100]) && lengthOf(ends) > 50;
/** `moral` for `moral07`. */
const seriesOf = ({ column }: Profile): string => column.stem ?? column.name.replace(/\d+$/, '');

function countBy<T>(values: readonly T[], key: (value: T) => string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(key(value), (counts.get(key(value)) ?? 0) + 1);
  return counts;
}

/** So many answers show every point of a scale, so that two wordings of it are not taken for one longer scale. */
const ENOUGH_ANSWERS = 50;

function guessWorded(profiles: readonly Profile[]): Guess[] {
  const wordings = profiles.map(({ counts }) => wordingsOf({ cells: [...counts.keys()] }));
  const kinds = [...new Map(wordings.map((own) => [own.toSorted().join(), own])).values()];
  return profiles.map(({ column, answers }, index) => {
    const grid = column.stem ? wordings.filter((_, other) => profiles[other].column.stem === column.stem) : [];
    const [own, all] = [grid, kinds].map((others) => sharedScale(wordings[index], others));
    const isComplete = own.length >= 4 && own[0] === all[0] && all.length > own.length + 1 && answers >= ENOUGH_ANSWERS;
    return {
      range: [1, Math.max(2, own.length === 2 || isComplete ? own.length : all.length)],
      isScale: true,
      stray: [],
    };
  });
}

/** Beside labels that are plainly graded, others must fill a battery, since a few columns may share categories. */
const FEWEST_IN_BATTERY = 5;

function guessLabelled(profiles: readonly Profile[]): Guess[] {
  const key = ({ labelled }: Profile): string => labelled.points.map(({ wording }) => wording.toLowerCase()).join('\n');
  const counts = countBy(profiles, key);
  const fewest = profiles.some(({ labelled }) => labelled.isGraded) ? FEWEST_IN_BATTERY : 2;
  return profiles.map((profile) => {
    const { points, isGraded } = profile.labelled;
    const isScale =
      isGraded || (points.length <= 11 && (counts.get(key(profile)) ?? 0) >= (profile.column.stem ? 2 : fewest));
    const order = labelOrder(profile.column);
    if (!order || countsUp(order))
      return { range: [points[0].code, points[points.length - 1].code], isScale, stray: [] };
    return { range: [1, order.labels.length], labels: order.labels, isScale, stray: [] };
  });
}

/** The rating scales that at least two columns span from end to end, the commonest first. */
function sharedRatings(profiles: readonly Profile[], declared: readonly Range[]): Range[] {
  const counts = countBy([...profiles.filter(isRating).map(endsOf), ...declared], String);
  return [...counts]
    .map(([ends, count]) => ({ range: ends.split(',').map(Number) as Range, count }))
    .filter(({ range, count }) => count > 1 && lengthOf(range) > 0)
    .sort((a, b) => b.count - a.count || lengthOf(b.range) - lengthOf(a.range))
    .map(({ range }) => range);
}

/** The shared scale of a column whose answers leave some points unused. Codes of categories start at the low end. */
function findRating(
  table: TextTable,
  profile: Profile,
  scales: readonly Range[],
  isInSeries: boolean,
): Range | undefined {
  const ends = endsOf(profile);
  const fills = (scale: Range): boolean => lengthOf(ends) >= 0.75 * lengthOf(scale);
  const around = scales.filter((scale) => isInside(ends, scale));
  const outsideOf = (scale: Range): number =>
    [...profile.counts].reduce((total, [cell, count]) => {
      const number = statedNumber(table, cell);
      return total + (isInside([number, number], scale) ? 0 : count);
    }, 0);
  return (
    around.find((scale) => scale[0] <= 1 && (fills(scale) || ends[0] > Math.max(scale[0], 1))) ??
    around.find((scale) => fills(scale) || (isInSeries && profile.values.length > 2)) ??
    // The same points with other codes, or all but a slip of the finger.
    (scales.some((scale) => lengthOf(scale) >= 4 && lengthOf(scale) === lengthOf(ends)) ? ends : undefined) ??
    scales.find((scale) => isInside(scale, ends) && outsideOf(scale) <= Math.min(profile.answers / 100, 3))
  );
}

function overlaps(a: Range, b: Range): boolean {
  return Math.min(a[1], b[1]) - Math.max(a[0], b[0]) >= (Math.max(a[1], b[1]) - Math.min(a[0], b[0])) / 2;
}

/** Whether a column that is on no rating scale shares a slider, its exact ends, or its spread with most of the table. */
function sharesSpread(profile: Profile, others: readonly Profile[], ratings: readonly Range[], rated: number): boolean {
  const ends = endsOf(profile);
  if ([...profile.counts.keys()].every((cell) => cell.endsWith('%'))) return true;
  const peers = others.filter((other) => overlaps(ends, endsOf(other)));
  if (peers.length > Math.max(1, 2 * rated)) return true;
  if (isSlider(ends)) {
    const sliders = peers.filter((other) => isSlider(endsOf(other)));
    const spanning = sliders.filter((other) => isInside([10, 90], endsOf(other)));
    const series = sliders.filter((other) => other.isWhole && seriesOf(other) === seriesOf(profile));
    return series.length > 2 || (spanning.length > 1 && (ends[0] <= 10 || ends[1] >= 90));
  }
  const isAverage = ratings.some((range) => isInside(ends, range) && lengthOf(ends) > 1);
  return ends[0] <= 0 && !isAverage && peers.filter((other) => String(endsOf(other)) === String(ends)).length > 1;
}

function guessNumeric(table: TextTable, profiles: readonly Profile[], declared: readonly Range[]): Guess[] {
  const scales = sharedRatings(profiles, declared);
  const series = countBy(profiles, seriesOf);
  const found = profiles.map((profile): Guess | undefined => {
    // A 7 stands apart from 1 to 4, but not where other columns run to 7.
    const whole = { ...profile, values: [...profile.values, ...profile.stray].sort((a, b) => a - b), stray: [] };
    const isHeld = scales.some((scale) => isInside(endsOf(whole), scale));
    const own = isHeld ? whole : profile;
    const range = own.isWhole ? findRating(table, own, scales, (series.get(seriesOf(own)) ?? 0) > 2) : undefined;
    return range && { range, isScale: true, stray: own.stray };
  });
  const others = profiles.filter((_, index) => !found[index]);
  const rated = declared.length + profiles.length - others.length;
  return profiles.map((profile, index) => {
    const [low, high] = endsOf(profile);
    const isPercent = isInside([low, high], [0, 100]) && [...profile.counts.keys()][0].endsWith('%');
    const range: Range = isSlider([low, high]) || isPercent ? [0, 100] : [low, high > low ? high : low + 1];
    return found[index] ?? { range, isScale: sharesSpread(profile, others, scales, rated), stray: profile.stray };
  });
}

/** The likely scale of each column that holds numbers or common wordings, judged among these columns. */
export function guessScales(table: TextTable, profiles: readonly Profile[]): Map<Profile, Guess> {
  const worded = profiles.filter(({ holds }) => holds === 'wordings');
  const numbers = profiles.filter(({ holds }) => holds === 'numbers');
  const labelled = numbers.filter((profile) => profile.labelled.points.length > 0);
  const bare = numbers.filter((profile) => profile.labelled.points.length === 0);
  const declared = [...guessWorded(worded), ...guessLabelled(labelled)];
  const ranges = declared.flatMap(({ range, isScale }) => (isScale ? [range] : []));
  const guesses = [...declared, ...guessNumeric(table, bare, ranges)];
  return new Map([...worded, ...labelled, ...bare].map((profile, index) => [profile, guesses[index]]));
}
