import { InputError } from '@beliefspace/stats';
import { Field, FixedSizeList, Float64, makeData, makeVector, Table } from 'apache-arrow';
import { assertLength, assertPosition } from './shapes.js';

/** One question of a panel, which is one node of the network. */
export interface Item {
  name: string;
  /** The ends of the answer scale, as recorded. They become -1 and 1. */
  range: [number, number];
  /** Whether the low end becomes 1. */
  reversed: boolean;
  /** The study's own word for a set of items. The paper has `moral` and `social`. */
  kind: string | null;
  /** How many answers the scale allows, evenly spaced from end to end. */
  levels: number;
  /** The mean self-reported importance of this belief for the target belief. */
  importance?: number;
  /** The wording, where the name is only an id. */
  text?: string;
}

/** A value for each person; null where it is unknown. */
interface PersonColumn<Value> {
  name: string;
  values: (Value | null)[];
}

/** What a study holds beside the answers. Arrays of numbers have an entry per person and wave, NaN where missing. */
export interface PanelDesign {
  /** Each person's experimental arm. */
  arms?: (string | null)[];
  /** `before` and `after` are positions among the waves. */
  intervention?: { before: number; after: number; control?: string };
  /** The belief that the others bear on. It has `answers` of its own, on [-1, 1], unless it is one of the items. */
  target?: { name: string; answers?: Float64Array };
  /** The felt-dissonance score, and the terms of which it is the mean or sum. */
  feltDissonance?: { scores: Float64Array; terms: Float64Array[] };
  covariates?: PersonColumn<number | string>[];
  /** The groups whose networks are to be compared. A person has their first group; `changed` marks who later left it. */
  groups?: PersonColumn<string> & { changed?: boolean[] };
  /** Each person's survey weight, above 0, and the column that gave it. */
  weights?: { name: string; values: Float64Array };
}

/** The answers of people to the same items at one or more waves. */
export interface Panel extends PanelDesign {
  people: readonly string[];
  /** The labels of the waves, in their true order. */
  waves: readonly string[];
  items: readonly Item[];
  /** An Arrow table with a row per person and wave, in that order. Its column `answers` lists the items' answers. */
  table: Table;
}

function assertDesign({ people, waves, ...design }: Omit<Panel, 'table'>): void {
  const { arms, intervention, target, feltDissonance: felt, covariates = [], groups, weights } = design;
  for (const column of [arms && { name: 'arms', values: arms }, groups, weights, ...covariates])
    if (column) assertLength(`\`${column.name}\``, column.values, people.length, 'person');
  if (weights?.values.some((weight) => !(weight > 0 && weight < Infinity)))
    throw new InputError('Each weight must be a number above 0.');
  for (const values of [target?.answers, felt?.scores, ...(felt?.terms ?? [])])
    if (values) assertLength('The target or felt dissonance', values, people.length * waves.length, 'person and wave');
  for (const wave of intervention ? [intervention.before, intervention.after] : [])
    assertPosition('wave', wave, waves.length);
}

/** Wraps `answers` (person by wave by item, on [-1, 1], NaN where missing) in an Arrow table without copying them. */
export function createPanel(parts: Omit<Panel, 'table'>, answers: Float64Array): Panel {
  assertDesign(parts);
  assertLength(
    '`answers`',
    answers,
    parts.people.length * parts.waves.length * parts.items.length,
    'person, wave and item',
  );
  if (answers.includes(Infinity) || answers.includes(-Infinity))
    throw new InputError('An answer is infinite. Give a number, or NaN where it is missing.');
  const child = makeData({ type: new Float64(), data: answers });
  const type = new FixedSizeList(parts.items.length, new Field('answer', child.type));
  const column = makeVector(makeData({ type, child, length: parts.people.length * parts.waves.length }));
  return { ...parts, table: new Table({ answers: column }) };
}

/** The answers by person, wave and item. They share the table's memory: do not write to them. */
export function panelAnswers({ table }: Panel): Float64Array {
  return table.getChild('answers')?.getChildAt(0)?.toArray();
}

/** Puts a recorded answer on [-1, 1]. */
export function rescale(answer: number, { range: [low, high], reversed }: Pick<Item, 'range' | 'reversed'>): number {
  return (reversed ? low + high - 2 * answer : 2 * answer - low - high) / (high - low);
}

/** The panel of the people at these positions. */
export function selectPeople(panel: Panel, positions: readonly number[]): Panel {
  const { arms, target, feltDissonance: felt, covariates, groups, weights } = panel;
  for (const person of positions) assertPosition('person', person, panel.people.length);
  const pick = <Value>(values: readonly Value[]): Value[] => positions.map((person) => values[person]);
  const pickRows = (values: Float64Array): Float64Array => {
    const width = values.length / panel.people.length;
    const picked = new Float64Array(positions.length * width);
    for (const [i, person] of positions.entries())
      picked.set(values.subarray(person * width, (person + 1) * width), i * width);
    return picked;
  };
  return createPanel(
    {
      ...panel,
      people: pick(panel.people),
      arms: arms && pick(arms),
      target: target && { name: target.name, answers: target.answers && pickRows(target.answers) },
      feltDissonance: felt && { scores: pickRows(felt.scores), terms: felt.terms.map(pickRows) },
      covariates: covariates?.map(({ name, values }) => ({ name, values: pick(values) })),
      groups: groups && {
        name: groups.name,
        values: pick(groups.values),
        changed: groups.changed && pick(groups.changed),
      },
      weights: weights && { name: weights.name, values: pickRows(weights.values) },
    },
    pickRows(panelAnswers(panel)),
  );
}
