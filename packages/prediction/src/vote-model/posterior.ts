import { indexRows, type RowIndex, rowsOf, type Votes, voteColumns } from '@beliefspace/core';
import { addScaled, choleskyInPlace, crossProducts } from '@beliefspace/stats';
import { type PriorPrecision, priorPrecision } from './prior-precision.js';
import { information, type Traits, traitsAt } from './traits.js';
import type { VoteModel } from './vote-model.js';

/** A person or a statement. One without an `index` has no votes in the model. */
export interface Party {
  traits: Traits;
  index?: number;
}

/** What multiplies the other side's traits in the log-odds: a row (1, factors) for each. */
export function loadings(parties: readonly Traits[], size: number): Float64Array {
  const rows = new Float64Array(parties.length * size);
  for (const [row, traits] of parties.entries()) {
    for (let k = 0; k < size; k++) rows[row * size + k] = k ? traits[k] : 1;
  }
  return rows;
}

/** The normal approximation to the traits of one person or statement, with their correlations, which the tables omit. */
export class Posteriors {
  private readonly indices: Partial<Record<'person' | 'statement', RowIndex>> = {};
  private readonly precisionOf: PriorPrecision;

  constructor(
    private readonly votes: Votes,
    private readonly model: VoteModel,
  ) {
    this.precisionOf = priorPrecision(model.residuals, model.size);
  }

  /** The positions of the statements that a person voted on, or of the people who voted on a statement. */
  partners(side: 'person' | 'statement', index: number | undefined): Int32Array {
    if (index === undefined) return new Int32Array(0);
    const { votes } = this;
    const columns = voteColumns(votes);
    this.indices[side] ??= indexRows(columns[side], (side === 'person' ? votes.people : votes.statements).length);
    const others = side === 'person' ? columns.statement : columns.person;
    return rowsOf(this.indices[side], index).map((row) => others[row]);
  }

  /** The Cholesky factor of the precision. */
  factor(side: 'person' | 'statement', { traits, index }: Party): Float64Array {
    const { size, people, statements, priors, personPrecisions } = this.model;
    const table = side === 'person' ? statements : people;
    const partners = Array.from(this.partners(side, index), (other) => traitsAt(table, size, other));
    const weights = partners.map((other) => information(traits, other));
    const precision = crossProducts(loadings(partners, size), size, weights);
    if (side === 'person') for (let k = 0; k < size; k++) precision[k * (size + 1)] += personPrecisions[k];
    else addScaled(precision, this.precisionOf(index === undefined ? traits : traitsAt(priors, size, index)), 1);
    choleskyInPlace(precision, size);
    return precision;
  }
}
