import { type Stance, stanceOf, statementOf, type Vectors } from '@beliefspace/core';
import type { VectorSource } from '@beliefspace/geometry';
import type { AxisEnds, VoteMap } from '@beliefspace/groups';
import { BLUE, RED, type Swatch } from '../kit/colours.js';
import { percent, quoted } from '../kit/format.js';

export const STANCES: Swatch[] = [
  { label: 'Agree', colour: BLUE },
  { label: 'Disagree', colour: RED },
];

export const SOURCES: Record<VectorSource, string> = {
  space: 'This space',
  untuned: 'Untuned encoder',
  random: 'Random vectors',
};

/** Attributes beyond these are in the tables and the interactive map, but get no figures of their own. */
export const MOST_ATTRIBUTES = 4;

export const stanceName = (stance: Stance): string => STANCES[stance > 0 ? 0 : 1].label;

/** A belief as table cells. */
export const beliefCells = ({ statements }: VoteMap, belief: number): { Stance: string; Statement: string } => ({
  Stance: stanceName(stanceOf(belief)),
  Statement: statements[statementOf(belief)].text,
});

export const coordinate = ({ values, dimensions }: Vectors, index: number, axis: number): number =>
  // A float has seven digits; more would only be noise in a CSV.
  Number(values[index * dimensions + axis].toPrecision(7));

type Components = Record<string, number> & { PC1: number; PC2: number };

/** A point's coordinates as table cells: PC1, PC2 and so on. */
export function componentCells(scores: Vectors, index: number): Components {
  const cells: Components = { PC1: 0, PC2: 0 };
  for (let axis = 0; axis < scores.dimensions; axis++) cells[`PC${axis + 1}`] = coordinate(scores, index, axis);
  return cells;
}

/** `kind` is "PC" or "Axis ". */
export const axisTitle = (kind: string, explained: readonly number[], axis: number): string =>
  `${kind}${axis + 1} (${percent(explained[axis], 1)} of the variance)`;

/** What the left, right, lower and upper end of a picture mean, each with its arrow. An end without a name is blank. */
export function endNames(map: VoteMap, [x, y]: readonly AxisEnds[]): string[] {
  return [x.low, x.high, y.low, y.high].map(([belief], end) => {
    if (belief === undefined) return '';
    const { Stance, Statement } = beliefCells(map, belief);
    return `${'←→↓↑'[end]} ${Stance}: ${quoted(Statement)}`;
  });
}

/** The beliefs at the four ends of a picture, as rows of a table. */
export const endRows = (map: VoteMap, [x, y]: readonly AxisEnds[]) =>
  Object.entries({ Left: x.low, Right: x.high, Bottom: y.low, Top: y.high }).flatMap(([End, beliefs]) =>
    beliefs.map((belief) => ({ End, ...beliefCells(map, belief), Everyone: map.tallies[statementOf(belief)] })),
  );

export const indices = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
