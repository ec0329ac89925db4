import { beliefOf, stanceOf, statementOf } from '@beliefspace/core';
import type { BeliefLayout, BeliefMap } from '@beliefspace/geometry';
import { GREY, PALETTE, type Swatch, swatches } from '../../kit/colours.js';
import { axisTitle, type Coordinates, STANCES } from '../names.js';

/** One picture of the beliefs or the people. Typed arrays travel as base64. */
interface View {
  name: string;
  of: 'beliefs' | 'people';
  axes: [string, string];
  /** Float32: x and y of each point. */
  points: string;
}

interface Colouring {
  name: string;
  legend: Swatch[];
  /** Uint8: each point's position in the legend. */
  codes: string;
  /** The position of the grey entry. */
  rest?: number;
}

export interface MapData {
  statements: string[];
  /** How many people hold each belief. */
  holders: number[];
  ids?: string[];
  views: View[];
  colourings: Record<View['of'], Colouring[]>;
}

/** The beliefs' coordinates for finding neighbours, as integers of `bytes` bytes, each times its dimension's unit. */
export interface NeighbourData {
  bytes: 1 | 2;
  units: number[];
  values: string;
}

const base64 = ({ buffer }: { buffer: ArrayBufferLike }): string => Buffer.from(buffer).toString('base64');

function view(name: string, of: View['of'], axes: View['axes'], from: Coordinates, first = 0): View {
  const points = new Float32Array(2 * from.count).map(
    (_, i) => from.values[(i >> 1) * from.dimensions + first + (i & 1)],
  );
  return { name, of, axes, points: base64(points) };
}

function views({ layout, untunedLayout, umap, people }: BeliefMap): View[] {
  const axes = (of: BeliefLayout, first = 0): View['axes'] => [axisTitle(of, first), axisTitle(of, first + 1)];
  const untuned = (name: string, of: View['of'], from?: Coordinates): View | undefined =>
    untunedLayout && from && view(`${name}, before fine-tuning`, of, axes(untunedLayout), from);
  return [
    view('Beliefs, PC1 and PC2', 'beliefs', axes(layout), layout.scores),
    layout.scores.dimensions > 3
      ? view('Beliefs, PC3 and PC4', 'beliefs', axes(layout, 2), layout.scores, 2)
      : undefined,
    umap && view('Beliefs, UMAP', 'beliefs', ['UMAP 1', 'UMAP 2'], umap.points),
    untuned('Beliefs', 'beliefs', untunedLayout?.scores),
    view('People, PC1 and PC2', 'people', axes(layout), people.scores),
    untuned('People', 'people', people.untunedScores),
  ].filter((entry) => entry !== undefined);
}

/** Points whose code is -1 are grey, under the label `rest`. */
function colouring(name: string, labels: string[], rest: string, codes: Int8Array): Colouring {
  const legend = [...swatches(labels), ...(codes.includes(-1) ? [{ label: rest, colour: GREY }] : [])];
  return { name, legend, rest: labels.length, codes: base64(codes.map((code) => (code < 0 ? labels.length : code))) };
}

function beliefColourings({ statements, holders, issues }: BeliefMap): Colouring[] {
  const codes = (code: (belief: number) => number): Int8Array => new Int8Array(holders.length).map((_, b) => code(b));
  const byGroup = (issues.survey ? [] : issues.agreements).map(({ attribute, groups, divisive }) => {
    const keenest = codes(() => -1);
    for (const { issue, shares } of divisive) {
      const known = shares.filter((share) => share !== null);
      keenest[beliefOf(issue, 1)] = shares.indexOf(Math.max(...known));
      keenest[beliefOf(issue, -1)] = shares.indexOf(Math.min(...known));
    }
    return colouring(`Held most by: ${attribute}`, groups, 'No clear difference', keenest);
  });
  const sizes = new Map<string, number>();
  for (const { category } of statements) if (category) sizes.set(category, (sizes.get(category) ?? 0) + 1);
  const categories = [...sizes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, PALETTE.length)
    .map(([name]) => name);
  const byCategory = codes((belief) => categories.indexOf(statements[statementOf(belief)].category ?? ''));
  return [
    ...byGroup,
    { name: 'Stance', legend: STANCES, codes: base64(codes((belief) => (stanceOf(belief) > 0 ? 0 : 1))) },
    ...(categories.length ? [colouring('Category', categories, 'Other', byCategory)] : []),
  ];
}

export function mapData(map: BeliefMap): MapData {
  const { groupings, scores, ids } = map.people;
  const people = groupings.length
    ? groupings.map(({ attribute, groups, groupOf }) => colouring(attribute, groups, 'No group', groupOf))
    : [colouring('No groups', ['People'], '', new Int8Array(scores.count))];
  return {
    statements: map.statements.map(({ text }) => text),
    holders: Array.from(map.holders),
    ids,
    views: views(map),
    colourings: { beliefs: beliefColourings(map), people },
  };
}

export function neighbourData({ values, dimensions }: Coordinates): NeighbourData {
  const bytes = values.length > 2_000_000 ? 1 : 2;
  const rounded = bytes === 1 ? new Int8Array(values.length) : new Int16Array(values.length);
  const largest = new Float64Array(dimensions);
  for (let i = 0; i < values.length; i++)
    largest[i % dimensions] = Math.max(largest[i % dimensions], Math.abs(values[i]));
  const units = Array.from(largest, (value) => value / (2 ** (8 * bytes - 1) - 1));
  for (let i = 0; i < values.length; i++) rounded[i] = Math.round(values[i] / units[i % dimensions]);
  return { bytes, units, values: base64(rounded) };
}
