import { createPanel, InputError, type Item, type Panel, quote, rescale, selectPeople } from '@beliefspace/core';
import { mean } from '@beliefspace/stats';
import { columnKey } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions, TextColumn } from '../table/table.js';
import { readAnswers, sharedScale } from './answers.js';
import { readDesign, readWeights } from './design.js';
import { assertItemCount, draftStudy } from './draft.js';
import { evaluateColumns } from './expression.js';
import { arrange, findLayout, type Layout, PANEL_COLUMNS, studyColumn } from './layout.js';
import { refuseStrayCodes } from './stray-codes.js';
import type { Study, StudyScale } from './study.js';

export interface ReadPanelOptions extends FileOptions {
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
  /** What the draft assumed, in plain words. */
  assumptions: string[];
}

/** A scale of more points than this is taken to be continuous. */
const MOST_LEVELS = 101;

/** Reads columns that have a declared scale, by person and wave, as recorded. */
function scaleReader(layout: Layout, study: Study): (column: TextColumn, scale: StudyScale) => Float64Array {
  const wordings = new Map<string, number[]>();
  return (column, { range, labels = study.labels, missing = [] }) => {
    const scale = (): number[] => {
      const alike = Object.entries(study.items).filter(([, item]) => String(item.range) === String(range));
      const steps =
        wordings.get(String(range)) ?? sharedScale([column, ...alike.map(([name]) => studyColumn(layout.table, name))]);
      wordings.set(String(range), steps);
      return steps;
    };
    const shared = study.missing?.filter((code) => !(Number(code) >= range[0] && Number(code) <= range[1])) ?? [];
    return arrange(
      layout,
      readAnswers(layout.table, column, { range, labels, missing: [...missing, ...shared] }, scale),
    );
  };
}

/** Reads a column of ratings, by person and wave. */
function readRatings(layout: Layout, study: Study, name: string): Float64Array {
  const { labels, missing, ranges = {} } = study;
  const column = studyColumn(layout.table, name);
  const [, range] = Object.entries(ranges).find(([key]) => columnKey(key) === columnKey(name)) ?? [];
  if (range) return scaleReader(layout, study)(column, { range });
  const answers = readAnswers(layout.table, column, { labels, missing }, () => sharedScale([column]));
  refuseStrayCodes(layout.table, column, answers);
  return arrange(layout, answers);
}

function readTarget(layout: Layout, study: Study): Panel['target'] {
  const { target } = study;
  if (target === undefined) return undefined;
  const wanted = typeof target === 'string' ? target : target.name;
  const name = Object.keys(study.items).find((item) => columnKey(item) === columnKey(wanted));
  if (name !== undefined) return { name };
  if (typeof target === 'string') {
    throw new InputError(
      `The study's target ${quote(target)} is no item. Give it as {"name": ${quote(target)}, "range": [1, 7]}, with its own range.`,
    );
  }
  const answers = scaleReader(layout, study)(studyColumn(layout.table, wanted), target);
  return {
    name: wanted,
    answers: answers.map((answer) => rescale(answer, { range: target.range, reversed: target.reversed ?? false })),
  };
}

/**
 * Reads a panel, or a one-wave survey, from a table with a row per person and wave or a column per item and wave.
 * Answers are rescaled to [-1, 1].
 */
export async function readPanel(path: string, options: ReadPanelOptions = {}): Promise<PanelRead> {
  const given =
    options.study === undefined ? undefined : await (await import('./read-study.js')).readStudy(options.study);
  const named = given
    ? [given.person, given.wave, ...Object.keys(given.items)].flatMap((name) => (name ? [[name]] : []))
    : [];
  if (given) assertItemCount(Object.keys(given.items).length, 'The study');
  const table = await readTable(path, { ...options, expect: [PANEL_COLUMNS.person, PANEL_COLUMNS.wave, ...named] });
  const layout = findLayout(table, given);
  const { study, assumptions } = given ? { study: given, assumptions: [] } : draftStudy(layout);
  const entries = Object.entries(study.items);
  const readScale = scaleReader(layout, study);
  const answers = new Float64Array(layout.rows.length * entries.length);
  const items = entries.map(([name, scale], position): Item => {
    const { range, reversed = false, kind = null, importance: rated } = scale;
    const column = studyColumn(layout.table, name);
    const recorded = readScale(column, scale);
    const ends = { range, reversed };
    for (let slot = 0; slot < recorded.length; slot++)
      answers[slot * entries.length + position] = rescale(recorded[slot], ends);
    const whole =
      range.every(Number.isInteger) && recorded.every((answer) => Number.isInteger(answer) || Number.isNaN(answer));
    const levels = whole ? Math.min(range[1] - range[0] + 1, MOST_LEVELS) : MOST_LEVELS;
    const importance =
      typeof rated === 'string' ? mean(readRatings(layout, study, rated).filter(Number.isFinite)) : rated;
    return {
      name,
      ...ends,
      kind,
      levels,
      importance: Number.isNaN(importance) ? undefined : importance,
      text: column.label,
    };
  });
  const feltDissonance = study.feltDissonance
    ? await evaluateColumns(study.feltDissonance, layout.rows.length, (name) => readRatings(layout, study, name))
    : undefined;
  const design = readDesign(layout, { ...study, compare: options.compare ?? study.compare });
  const { people, waves } = layout;
  const panel = createPanel(
    { people, waves, items, ...design, target: readTarget(layout, study), feltDissonance },
    answers,
  );
  const { weight: name = study.weight } = options;
  if (name === undefined) return { panel, study, assumptions };
  const weights = readWeights(layout, name);
  const kept = [...people.keys()].filter((person) => weights[person] > 0);
  if (kept.length < people.length)
    assumptions.push(`People without a weight above 0 in ${quote(name)} are left out: ${people.length - kept.length}.`);
  return {
    panel: { ...selectPeople(panel, kept), weights: { name, values: weights.filter(Boolean) } },
    study,
    assumptions,
  };
}
