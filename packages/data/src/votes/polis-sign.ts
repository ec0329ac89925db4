import { InputError, option } from '@beliefspace/core';
import type { Ballots } from './ballots.js';

/** Each statement's agreements less its disagreements, by its position among the ballots, and the file that says so. */
export interface Margins {
  file: string;
  margins: Float64Array;
}

/** Totals often differ a little from the votes, so only margins that point the other way throughout count. */
const OPPOSED = -0.8;

/** Polis's database writes agree as -1, and so did some of its exports. The other files of the export reveal that. */
export function refuseInvertedVotes(file: string, { count, statement, stance }: Ballots, other: Margins): void {
  const own = new Float64Array(other.margins.length);
  for (let row = 0; row < count; row++) own[statement[row]] += stance[row];
  const dot = (a: Float64Array, b: Float64Array): number => a.reduce((total, value, i) => total + value * b[i], 0);
  const cosine = dot(own, other.margins) / Math.sqrt(dot(own, own) * dot(other.margins, other.margins));
  if (!(cosine < OPPOSED)) return;
  throw new InputError(
    `${file} contradicts ${other.file}: its votes have the opposite sign, as in Polis's database, where -1 is agree. To read it so, give `,
    option('agree', '-1'),
    ' ',
    option('disagree', '1'),
    '. If 1 is agree, give ',
    option('agree', '1'),
    '.',
  );
}
