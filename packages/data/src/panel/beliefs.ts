import { isBlank } from '../table/cells.js';
import type { TextColumn, TextTable } from '../table/table.js';
import { isBackground } from './background.js';
import { sideOf } from './labels.js';
import type { Profile } from './profile.js';
import { type Guess, guessScales } from './scales.js';

/** Whether a column is a belief, and on which scale it would be read. */
export interface Verdict extends Partial<Guess> {
  /** Why it is none. */
  reason?: string;
}

/** A column that differs between people but never within one describes the person. */
function isFixedWithin(person: TextColumn, { cells }: TextColumn): boolean {
  const first = new Map<string, string>();
  for (const [row, cell] of cells.entries()) {
    const earlier = first.get(person.cells[row]);
    if (isBlank(cell)) continue;
    if (earlier === undefined) first.set(person.cells[row], cell);
    else if (earlier !== cell) return false;
  }
  return true;
}

function wordingsIn({ counts, labelled }: Profile): string[] {
  return labelled.points.length > 0 ? labelled.points.map(({ wording }) => wording) : [...counts.keys()].slice(0, 20);
}

/** Its answers are to agree or disagree, or the like, which no question on background has. */
const takesSides = (profile: Profile): boolean => /agree|support|approve/.test(sideOf(wordingsIn(profile)) ?? '');

/** What rules a column out, whatever the other columns hold. */
function ownReason(profile: Profile, person?: TextColumn): string | undefined {
  const { column, holds, counts, values, answers } = profile;
  if (column.isRecord) return 'recorded by the survey platform, or typed in';
  if (holds === 'nothing') return 'no answers';
  if (holds === 'text') return 'text in no known order';
  const isCounter = values.length === answers && answers > 11 && profile.isWhole;
  if (!column.name || (isCounter && values[answers - 1] - values[0] === answers - 1)) return 'row numbers';
  if (counts.size === 1 && answers > 1) return 'the same answer from everyone';
  if (isBackground(column, profile.labelled.isGraded) && !takesSides(profile))
    return 'background or a score, by name or wording';
  return person && isFixedWithin(person, column) ? 'never changing within a person' : undefined;
}

/** Fewer questions of yes or no, among more graded ones, are taken for consent, screening and background. */
const FEWEST_BINARY = 5;

/**
 * A column is a belief on positive evidence: an answer scale that its labels give, or that it shares with others.
 * `person` is given where people have several rows.
 */
export function findBeliefs(
  table: TextTable,
  profiles: readonly Profile[],
  person?: TextColumn,
): Map<Profile, Verdict> {
  const reasons = new Map(profiles.map((profile) => [profile, ownReason(profile, person)]));
  const guesses = guessScales(
    table,
    profiles.filter((profile) => !reasons.get(profile)),
  );
  const scales = [...guesses].filter(([, { isScale }]) => isScale);
  const binary = scales.filter(
    ([profile, { range }]) => range[1] - range[0] === 1 && profile.isWhole && !takesSides(profile),
  );
  if (binary.length < FEWEST_BINARY && binary.length <= scales.length - binary.length)
    for (const [profile] of binary) reasons.set(profile, 'yes or no, among graded answers');
  return new Map(
    profiles.map((profile) => {
      const guess = guesses.get(profile) ?? guessScales(table, [profile]).get(profile);
      const unshared =
        profile.labelled.points.length > 0 ? 'categories, by the labels' : 'no scale that other columns share';
      return [profile, { ...guess, reason: reasons.get(profile) ?? (guess?.isScale ? undefined : unshared) }];
    }),
  );
}
