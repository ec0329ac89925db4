import { InputError, isInputError, option, type Panel, quote, quoteSome } from '@beliefspace/core';
import { matchesName, matchNames } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions, TextTable } from '../table/table.js';
import { readAnswers } from './answers.js';
import { buildPanel } from './build-panel.js';
import { refuseCrossSections } from './cross-sections.js';
import { type ColumnDescription, describeDraft, describeLeftOut, draftStudy, type PanelDraft } from './draft.js';
import { inLabelOrder } from './label-order.js';
import {
  findKeys,
  findLayout,
  type Layout,
  type LayoutOptions,
  PANEL_COLUMNS,
  studyColumn,
  waveLabels,
} from './layout.js';
import { refuseStrayCodes } from './stray-codes.js';
import { panelLimits, type Study } from './study.js';
import { refuseSummaryRows } from './summary-rows.js';
import { orderWaves } from './waves.js';

export interface ReadPanelOptions extends FileOptions, LayoutOptions {
  /** A study, or the path of a study file. Default: a draft made from the table. */
  study?: string | Study;
  /** Takes the place of the study's `compare`. */
  compare?: Study['compare'];
  /** The column of survey weights, in place of the study's. People without a weight above 0 are left out. */
  weight?: string;
}

export interface PanelRead {
  panel: Panel;
  /** The study that was given, or else the draft. */
  study: Study;
  /** What the draft assumed and which rows were left out, in plain words. */
  assumptions: string[];
  /** How many of Qualtrics's previews, tests and spam were left out. */
  testResponses: number;
  /** Describes each column, with the scale that a draft would give it. */
  describeColumns(): ColumnDescription[];
}

function assertItemCount({ items }: Study, source: string, leftOut = ''): void {
  const count = Object.keys(items).length;
  if (count >= 2 && count <= panelLimits.items) return;
  throw new InputError(
    `${source} gives ${count} items, and a network takes from 2 to ${panelLimits.items}. ` +
      `${leftOut && count < 2 ? `Left out are ${leftOut}. ` : ''}Name the columns of answers with `,
    option('items'),
    ', or under "items" in a study file.',
  );
}

/** The study that was given, with the items that the options choose. */
async function givenStudy({ study: source, items, ignoreColumns = [] }: ReadPanelOptions): Promise<Study | undefined> {
  if (source === undefined) return undefined;
  const study = await (await import('./read-study.js')).readStudy(source);
  const all = Object.keys(study.items);
  const names = (items ? matchNames(all, items, 'The study has no item', 'items') : all).filter(
    (name) => !ignoreColumns.some((pattern) => matchesName(name, pattern)),
  );
  const chosen = { ...study, items: Object.fromEntries(names.map((name) => [name, study.items[name]])) };
  assertItemCount(chosen, 'The study');
  return chosen;
}

/** Whether a column may be one that is asked for, at any wave. Where no items are named, all may be. */
function neededTest(
  { items, personColumn, ignoreColumns, weight, compare }: ReadPanelOptions,
  study?: Study,
): (name: string) => boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const asked = new Set(wordsOf(JSON.stringify([study, items, personColumn, ignoreColumns, weight, compare])));
  const patterns = [...(items ?? []), ...Object.values(PANEL_COLUMNS).flat()];
  return (name) =>
    !(study || items) ||
    wordsOf(name).some((word) => asked.has(word)) ||
    patterns.some((pattern) => matchesName(name, pattern));
}

function readPanelTable(path: string, options: ReadPanelOptions, study?: Study): Promise<TextTable> {
  const names = [options.personColumn ?? study?.person, study?.wave, ...Object.keys(study?.items ?? {})];
  const named = names.flatMap((name) => (name ? [[name]] : []));
  return readTable(
    path,
    { ...options, expect: [PANEL_COLUMNS.person, PANEL_COLUMNS.wave, ...named] },
    neededTest(options, study),
  );
}

/** A draft that is sound enough to be used unseen. */
function soundDraft(layout: Layout, options: ReadPanelOptions): ReturnType<typeof draftStudy> {
  const { table, waves } = layout;
  const draft = draftStudy(layout, waves, options);
  assertItemCount(draft.study, table.path, describeLeftOut(draft.columns));
  for (const [name, { missing }] of Object.entries(draft.study.items)) {
    const column = studyColumn(table, name);
    if (missing) refuseStrayCodes(table, column, readAnswers(table, column, {}), missing.map(Number));
  }
  return draft;
}

/**
 * Reads a panel, or a one-wave survey, from a table with a row per person and wave or a column per item and wave.
 * Answers are rescaled to [-1, 1].
 */
export async function readPanel(path: string, options: ReadPanelOptions = {}): Promise<PanelRead> {
  const given = await givenStudy(options);
  const table = await readPanelTable(path, options, given);
  refuseSummaryRows(table);
  const layout = findLayout(findKeys(table, given, options), given);
  const draft = given ? undefined : soundDraft(layout, options);
  const study = given ?? (draft as PanelDraft).study;
  const { compare = study.compare, weight = study.weight } = options;
  const ordered = inLabelOrder(study, (name) => studyColumn(layout.table, name));
  const panel = await buildPanel(layout, { ...ordered.study, compare, weight });
  const reordered = draft ? Object.keys(study.items).filter((name) => study.items[name].labels) : ordered.reordered;
  if (draft && !options.personColumn) refuseCrossSections(layout, panel);
  const { testResponses } = table;
  const unweighted = layout.people.length - panel.people.length;
  const assumptions = [
    ...(draft ? describeDraft(draft, layout.waves) : []),
    ...(reordered.length > 0
      ? [`The answers to ${quoteSome(reordered)} are put in the order of their labels, not of their codes.`]
      : []),
    ...(testResponses > 0 ? [`Qualtrics's previews, tests and spam are left out: ${testResponses}.`] : []),
    ...(unweighted > 0
      ? [`People without a weight above 0 in ${quote(weight ?? '')} are left out: ${unweighted}.`]
      : []),
  ];
  const describeColumns = (): ColumnDescription[] =>
    (draft ?? draftStudy(layout, layout.waves, { compare, weight, given })).columns;
  return { panel, study, assumptions, testResponses, describeColumns };
}

/** The result of `attempt`, or undefined if it refuses the input. */
function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** Drafts a study for any table that can be read, also one that `readPanel` refuses. Unclear waves are listed as they come. */
export async function draftPanel(path: string, options: Omit<ReadPanelOptions, 'study'> = {}): Promise<PanelDraft> {
  const table = await readPanelTable(path, options);
  const long = unlessRefused(() => findKeys(table, undefined, options)) ?? { table };
  const labels = waveLabels(long);
  const keys = [...labels.keys()].slice(0, panelLimits.waves);
  const order = unlessRefused(() => orderWaves(keys, path));
  const waves = (order ?? keys).map((key) => labels.get(key) ?? key);
  const { study, columns } = unlessRefused(() => draftStudy(long, waves, options)) ?? draftStudy(long, waves, {});
  return { study: order ? study : { waves, ...study }, columns };
}
