import { createPanel, InputError, type Item, type Panel, quote, rescale, selectPeople } from '@beliefspace/core';
import { mean } from '@beliefspace/stats';
import { columnKey } from '../table/columns.js';
import type { TextColumn } from '../table/table.js';
import { readAnswers, wordingsOf } from './answers.js';
import { readDesign, readWeights } from './design.js';
import { evaluateColumns } from './expression.js';
import { arrange, type Layout, studyColumn } from './layout.js';
import { refuseStrayCodes } from './stray-codes.js';
import type { Study, StudyScale } from './study.js';

/** A scale of more points than this is taken to be continuous. */
const MOST_LEVELS = 101;

/** Reads columns that have a declared scale, by person and wave, as recorded. */
function scaleReader(layout: Layout, study: Study): (column: TextColumn, scale: StudyScale) => Float64Array {
  const wordings = new Map<string, string[][]>();
  return (column, { range, labels = study.labels, missing = [] }) => {
    const alike = (): string[][] => {
      const items = Object.entries(study.items).filter(([, item]) => String(item.range) === String(range));
      const found = wordings.get(String(range)) ?? items.map(([name]) => wordingsOf(studyColumn(layout.table, name)));
      wordings.set(String(range), found);
      return found;
    };
    const shared = study.missing?.filter((code) => !(Number(code) >= range[0] && Number(code) <= range[1])) ?? [];
    return arrange(
      layout,
      readAnswers(layout.table, column, { range, labels, missing: [...missing, ...shared] }, alike),
    );
  };
}

/** Reads a column of ratings, by person and wave. */
function readRatings(layout: Layout, study: Study, name: string): Float64Array {
  const { labels, missing, ranges = {} } = study;
  const column = studyColumn(layout.table, name);
  const [, range] = Object.entries(ranges).find(([key]) => columnKey(key) === columnKey(name)) ?? [];
  if (range) return scaleReader(layout, study)(column, { range });
  const answers = readAnswers(layout.table, column, { labels, missing });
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

/** The panel that a study describes, with answers rescaled to [-1, 1]. People without a weight above 0 are left out. */
export async function buildPanel(layout: Layout, study: Study): Promise<Panel> {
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
  const design = readDesign(layout, study);
  const { people, waves } = layout;
  const panel = createPanel(
    { people, waves, items, ...design, target: readTarget(layout, study), feltDissonance },
    answers,
  );
  const { weight: name } = study;
  if (name === undefined) return panel;
  const weights = readWeights(layout, name);
  const kept = [...people.keys()].filter((person) => weights[person] > 0);
  return { ...selectPeople(panel, kept), weights: { name, values: weights.filter(Boolean) } };
}
