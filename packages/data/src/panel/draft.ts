import { quote, quoteSome } from '@beliefspace/core';
import { findColumn, labelOf, matchesName, matchNames } from '../table/columns.js';
import type { TextColumn } from '../table/table.js';
import { findBeliefs, type Verdict } from './beliefs.js';
import { PANEL_COLUMNS } from './layout.js';
import { type Profile, profileColumn } from './profile.js';
import { guessScales } from './scales.js';
import type { Study, StudyItem, StudyScale } from './study.js';
import type { LongTable } from './wide.js';

/** A column of a panel, with the scale that it probably has. In a wide table, it is an item at all its waves. */
export interface ColumnDescription extends Pick<Partial<StudyScale>, 'range' | 'labels' | 'missing'> {
  name: string;
  /** The question's wording. */
  text?: string;
  role: 'person' | 'wave' | 'arm' | 'weight' | 'item' | 'other';
  /** Why it is taken to be no item. */
  reason?: string;
  /** Its first few distinct answers, by their labels. */
  values: string[];
  distinct: number;
  /** The rows without an answer. */
  missingAnswers: number;
}

/** A study guessed from the table, and the table's columns. */
export interface PanelDraft {
  study: Study;
  columns: ColumnDescription[];
}

export interface DraftOptions {
  items?: readonly string[];
  weight?: string;
  compare?: Study['compare'];
  /** A study whose arm and items stand. */
  given?: Study;
}

const SHOWN_VALUES = 12;
const SHOWN_LEFT_OUT = 30;

/** The named columns are the beliefs, whatever they look like. */
function nameBeliefs(
  { table }: LongTable,
  profiles: readonly Profile[],
  patterns: readonly string[],
): Map<Profile, Verdict> {
  const names = profiles.map(({ column }) => column.name);
  const named = matchNames(names, patterns, `${table.path} has no column of answers`, 'items').map(
    (name) => profiles[names.indexOf(name)],
  );
  const guesses = guessScales(table, named);
  return new Map<Profile, Verdict>([
    ...named.map((profile) => [profile, guesses.get(profile) ?? {}] as const),
    ...profiles.flatMap((profile) =>
      named.includes(profile)
        ? []
        : [[profile, { ...guessScales(table, [profile]).get(profile), reason: 'not named' }] as const],
    ),
  ]);
}

function scaleOf({ counts, holds }: Profile, { range, labels, stray = [] }: Verdict): Partial<StudyItem> {
  const ends = range ?? (holds === 'text' && counts.size <= SHOWN_VALUES && [1, Math.max(2, counts.size)]);
  return {
    ...(ends && { range: [ends[0], ends[1]] }),
    ...(labels && { labels }),
    ...(stray.length > 0 && { missing: stray }),
  };
}

function describeColumn(profile: Profile, role: ColumnDescription['role'], verdict?: Verdict): ColumnDescription {
  const { column, counts, answers, holds } = profile;
  const cells = [...counts.keys()].slice(0, SHOWN_VALUES);
  if (holds === 'numbers') cells.sort((a, b) => Number.parseFloat(a) - Number.parseFloat(b));
  return {
    name: column.name,
    text: column.label,
    role,
    ...(verdict && { reason: verdict.reason, ...scaleOf(profile, verdict) }),
    values: cells.map((cell) => labelOf(column, cell)),
    distinct: counts.size,
    missingAnswers: column.cells.length - answers,
  };
}

/** Guesses a study from the table alone. `unanswered` are the items' wordings that are read as no answer. */
export function draftStudy(
  long: LongTable,
  waves: readonly string[],
  options: DraftOptions,
): PanelDraft & { unanswered: string[] } {
  const { table, person, wave } = long;
  const find = (...names: (string | undefined)[]): TextColumn | undefined =>
    table.columns[
      findColumn(
        table,
        names.filter((name) => name !== undefined),
      )
    ];
  const [arm, weight, compared] = [
    options.given ? find(options.given.arm) : find(...PANEL_COLUMNS.arm),
    find(options.weight),
    find(options.compare?.column),
  ];
  const roles = new Map<TextColumn | undefined, ColumnDescription['role']>([
    [compared, 'other'],
    [weight, 'weight'],
    [arm, 'arm'],
    [wave, 'wave'],
    [person, 'person'],
  ]);
  const all = [...new Set([...(person ? [person] : []), ...table.columns])].map((column) =>
    profileColumn(table, column),
  );
  const candidates = all.filter(({ column }) => !roles.has(column));
  const isCandidate = (item: string): boolean => candidates.some(({ column }) => matchesName(column.name, item));
  const named = options.given ? Object.keys(options.given.items).filter(isCandidate) : options.items;
  const verdicts = named
    ? nameBeliefs(long, candidates, named)
    : findBeliefs(table, candidates, waves.length > 1 ? person : undefined);
  const beliefs = [...verdicts].filter(([, { reason }]) => !reason);
  const items = beliefs.map(([profile, verdict]) => [
    profile.column.name,
    { range: [1, 2], ...scaleOf(profile, verdict) },
  ]);
  const control =
    arm && [...new Set(arm.cells)].map((cell) => labelOf(arm, cell)).find((name) => /^control$/i.test(name));
  return {
    study: {
      person: person?.name || undefined,
      wave: wave && table.columns.includes(wave) ? wave.name : undefined,
      arm: arm?.name,
      weight: weight?.name,
      intervention: arm && waves.length === 2 ? { before: waves[0], after: waves[1], control } : undefined,
      items: Object.fromEntries(items),
    },
    columns: all.map((profile) => {
      const verdict = verdicts.get(profile);
      return describeColumn(profile, roles.get(profile.column) ?? (verdict?.reason ? 'other' : 'item'), verdict);
    }),
    unanswered: [...new Set(beliefs.flatMap(([profile]) => profile.unanswered))],
  };
}

function listBy(
  columns: readonly ColumnDescription[],
  key: (column: ColumnDescription) => string | undefined,
  most?: number,
): [string, string][] {
  const names = new Map<string, string[]>();
  for (const column of columns) {
    const group = key(column);
    if (group) names.get(group)?.push(column.name) ?? names.set(group, [column.name]);
  }
  return [...names].map(([group, members]) => [group, quoteSome(members, most)]);
}

/** The columns that a draft leaves out, with the reasons. */
export function describeLeftOut(columns: readonly ColumnDescription[]): string {
  return listBy(columns, ({ name, reason }) => (name ? reason : undefined), SHOWN_LEFT_OUT)
    .map(([reason, names]) => `${names} (${reason})`)
    .join('; ');
}

/** What a draft assumed, in plain words. */
export function describeDraft(
  { study, columns, unanswered }: ReturnType<typeof draftStudy>,
  waves: readonly string[],
): string[] {
  const items = columns.filter(({ role }) => role === 'item');
  const scales = listBy(items, ({ range }) => range?.join(' to ')).map(([ends, names]) => `${ends} for ${names}`);
  const leftOut = describeLeftOut(columns);
  return [
    `There is no study file. ${study.person ? `People are in ${quote(study.person)}` : 'Each row is a person'}, and ` +
      (waves.length > 1 ? `the waves are ${quoteSome(waves)}, in that order.` : 'there is one wave.'),
    `No item is reversed. The scales' ends, on which energy depends, are taken from the labels or guessed from the answers: ${scales.join('; ')}.`,
    unanswered.length > 0 && `These are read as no answer: ${quoteSome(unanswered)}.`,
    leftOut && `These columns are taken to be no items: ${leftOut}.`,
    study.intervention && `The arms in ${quote(study.arm ?? '')} got their message between the two waves.`,
  ].filter((sentence): sentence is string => Boolean(sentence));
}
