import { sigmoid } from '@beliefspace/stats';
import { LogisticNewton } from './logistic.js';

// A person or a statement has a bias and then some factors. Its row of `Traits` holds their means, then their variances.
// logit P(agree) = person's bias + statement's bias + person's factors . statement's factors.

export type Traits = Float64Array;

/** One row of a table with `size` traits a row, as a view. */
export function traitsAt(table: Float64Array, size: number, row: number): Traits {
  return table.subarray(2 * row * size, 2 * (row + 1) * size);
}

function meanLogit(own: Traits, other: Float64Array, at: number): number {
  let logit = own[0] + other[at];
  for (let i = 1; i < own.length / 2; i++) logit += own[i] * other[at + i];
  return logit;
}

/** Averaging a logistic over normal log-odds of variance v scales them by about 1 / sqrt(1 + pi v / 8) (MacKay 1992). */
function moderation(own: Traits, other: Float64Array, at: number): number {
  const size = own.length / 2;
  let variance = own[size] + other[at + size];
  for (let i = 1; i < size; i++) {
    variance +=
      (own[i] * own[i] + own[size + i]) * other[at + size + i] + own[size + i] * other[at + i] * other[at + i];
  }
  return 1 / Math.sqrt(1 + (Math.PI * variance) / 8);
}

/** The log-odds that a person agrees with a statement, given what is unsure about both. */
export function traitLogit(person: Traits, statement: Traits): number {
  return meanLogit(person, statement, 0) * moderation(person, statement, 0);
}

/**
 * What one more vote between the two would add to the precision of `own`'s log-odds. It is p (1 - p), lessened as far as
 * the other party's traits are unsure.
 */
export function information(own: Traits, other: Traits): number {
  const size = own.length / 2;
  const p = sigmoid(traitLogit(own, other));
  let noise = other[size];
  for (let i = 1; i < size; i++) noise += (own[i] * own[i] + own[size + i]) * other[size + i];
  return 1 / (1 / (p * (1 - p)) + noise);
}

/** Improves a row of traits by one variational Newton step: `start`, `observe` each of its votes, then `step`. */
export class TraitSolver {
  readonly newton: LogisticNewton;
  private readonly penalties: Float64Array;
  private own: Traits = new Float64Array(0);

  constructor(private readonly size: number) {
    this.newton = new LogisticNewton(size);
    this.penalties = new Float64Array(size);
  }

  start(own: Traits, precisions?: ArrayLike<number>): void {
    this.own = own;
    this.penalties.fill(0);
    this.newton.start(own, precisions);
  }

  /** Adds a vote, whose other party has the row of traits that begins at `other[at]`. */
  observe(other: Float64Array, at: number, stance: number): void {
    const { own, size, penalties } = this;
    const scale = moderation(own, other, at);
    const p = sigmoid(scale * meanLogit(own, other, at));
    const slope = scale * p * (1 - p);
    this.newton.observe(other, at, (stance > 0 ? 1 : 0) - p, slope);
    for (let i = 1; i < size; i++) penalties[i] += slope * other[at + size + i];
  }

  /** `prune` holds a factor near zero as far as the other parties' is unsure, which removes the factors that fit noise. */
  step(prune = true): void {
    const { own, size, penalties, newton } = this;
    if (prune) for (let i = 1; i < size; i++) newton.pull(i, penalties[i]);
    newton.step();
    newton.writeVariances(own, size);
  }
}
