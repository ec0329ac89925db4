import { type Stance, stanceOf, statementOf } from '@beliefspace/core';
import type { BeliefLayout, BeliefMap } from '@beliefspace/geometry';
import { BLUE, RED, type Swatch } from '../kit/colours.js';
import { percent } from '../kit/format.js';

export type Coordinates = BeliefLayout['scores'];

export const STANCES: Swatch[] = [
  { label: 'Agree', colour: BLUE },
  { label: 'Disagree', colour: RED },
];

/** Attributes beyond these are in the tables and the interactive map, but get no figures of their own. */
export const MOST_ATTRIBUTES = 4;

export const stanceName = (stance: Stance): string => STANCES[stance > 0 ? 0 : 1].label;

/** A belief as table cells. */
export const beliefCells = ({ statements }: BeliefMap, belief: number): { Stance: string; Statement: string } => ({
  Stance: stanceName(stanceOf(belief)),
  Statement: statements[statementOf(belief)].text,
});

export const coordinate = ({ values, dimensions }: Coordinates, index: number, axis: number): number =>
  // A float has seven digits; more would only be noise in a CSV.
  Number(values[index * dimensions + axis].toPrecision(7));

type Components = Record<string, number> & { PC1: number; PC2: number };

/** A point's coordinates as table cells: PC1, PC2 and so on. */
export function componentCells(scores: Coordinates, index: number): Components {
  const cells: Components = { PC1: 0, PC2: 0 };
  for (let axis = 0; axis < scores.dimensions; axis++) cells[`PC${axis + 1}`] = coordinate(scores, index, axis);
  return cells;
}

export const axisTitle = ({ explained }: BeliefLayout, axis: number): string =>
  `PC${axis + 1} (${percent(explained[axis], 1)} of the variance)`;

export const indices = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
