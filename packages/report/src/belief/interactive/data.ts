import { beliefOf, stanceOf, statementOf, type Vectors } from '@beliefspace/core';
import type { BeliefLayout, BeliefMap } from '@beliefspace/geometry';
import type { VoteMap } from '@beliefspace/groups';
import { GREY, PALETTE, type Swatch, swatches } from '../../kit/colours.js';
import { axisTitle, endNames, STANCES } from '../names.js';

/** One picture of the beliefs or the people. Typed arrays travel as base64. */
interface View {
  name: string;
  of: 'beliefs' | 'people';
  axes: string[];
  /** What the left, right, lower and upper end mean. */
  ends: string[];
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
  /** How many agreed, disagreed and passed, for each statement. */
  tallies: number[][];
  /** How many votes each person cast. */
  votes: number[];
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

function view(name: string, of: View['of'], axes: Pick<View, 'axes' | 'ends'>, from: Vectors, first = 0): View {
  const points = new Float32Array(2 * from.count).map(
    (_, i) => from.values[(i >> 1) * from.dimensions + first + (i & 1)],
  );
  return { name, of, ...axes, points: base64(points) };
}

function views(votes: VoteMap, space?: BeliefMap): View[] {
  const named = (kind: string, { explained, ends }: Omit<BeliefLayout, 'scores'>, first = 0) => ({
    axes: [first, first + 1].map((axis) => axisTitle(kind, explained, axis)),
    ends: endNames(votes, ends.slice(first)),
  });
  const voters = view('People, by their votes', 'people', named('Axis ', votes), votes.people.scores);
  if (!space)
    return [voters, view('Beliefs, amid those who hold them', 'beliefs', named('Axis ', votes), votes.beliefs)];
  const { layout, untunedLayout, umap, people } = space;
  const untuned = (name: string, of: View['of'], from?: Vectors): View | undefined =>
    untunedLayout && from && view(`${name}, by the untuned encoder`, of, named('PC', untunedLayout), from);
  return [
    view('Beliefs, PC1 and PC2', 'beliefs', named('PC', layout), layout.scores),
    layout.scores.dimensions > 3
      ? view('Beliefs, PC3 and PC4', 'beliefs', named('PC', layout, 2), layout.scores, 2)
      : undefined,
    umap && view('Beliefs, UMAP', 'beliefs', { axes: ['UMAP 1', 'UMAP 2'], ends: [] }, umap.points),
    untuned('Beliefs', 'beliefs', untunedLayout?.scores),
    voters,
    view('People, PC1 and PC2', 'people', named('PC', layout), people.scores),
    untuned('People', 'people', people.untunedScores),
  ].filter((entry) => entry !== undefined);
}

/** Points whose code is -1 are grey, under the label `rest`. */
function colouring(name: string, labels: string[], rest: string, codes: Int8Array): Colouring {
  const legend = [...swatches(labels), ...(codes.includes(-1) ? [{ label: rest, colour: GREY }] : [])];
  return { name, legend, rest: labels.length, codes: base64(codes.map((code) => (code < 0 ? labels.length : code))) };
}

function beliefColourings({ statements, issues }: VoteMap): Colouring[] {
  const codes = (code: (belief: number) => number): Int8Array =>
    new Int8Array(2 * statements.length).map((_, b) => code(b));
  const byGroup = issues.agreements
    .filter(({ groups }) => !issues.survey && groups.length > 1)
    .map(({ attribute, groups, divisive }) => {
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

export function mapData(map: VoteMap, space?: BeliefMap): MapData {
  const { groupings, votes, ids } = map.people;
  const people = groupings.map(({ attribute, groups, groupOf }) => colouring(attribute, groups, 'No group', groupOf));
  return {
    statements: map.statements.map(({ text }) => text),
    tallies: map.tallies.map(({ agree, disagree, pass }) => [agree, disagree, pass]),
    votes: Array.from(votes),
    ids,
    views: views(map, space),
    colourings: { beliefs: beliefColourings(map), people },
  };
}

export function neighbourData({ values, dimensions }: Vectors): NeighbourData {
  const bytes = values.length > 2_000_000 ? 1 : 2;
  const rounded = bytes === 1 ? new Int8Array(values.length) : new Int16Array(values.length);
  const largest = new Float64Array(dimensions);
  for (let i = 0; i < values.length; i++)
    largest[i % dimensions] = Math.max(largest[i % dimensions], Math.abs(values[i]));
  const units = Array.from(largest, (value) => value / (2 ** (8 * bytes - 1) - 1));
  for (let i = 0; i < values.length; i++) rounded[i] = Math.round(values[i] / units[i % dimensions]);
  return { bytes, units, values: base64(rounded) };
}
