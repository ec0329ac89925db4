import type { Vectors } from '@beliefspace/core';
import { dot } from '@beliefspace/geometry';
import { mean, type Random, range, shuffle } from '@beliefspace/stats';
import { type TextFit, type TextPrior, TextRegression } from './text-prior.js';
import type { Traits } from './traits.js';

/** The penalty on the map from text to traits that suits Polis conversations, and how many slopes' worth it weighs. */
const USUAL_RIDGE = 1.5;
const USUAL_RIDGE_WEIGHT = 50;
const SAMPLE = 200;

/** What statements' texts suggest for their traits, and how far the traits stray from that. Both are learned. */
export class StatementPrior {
  /** Of each trait around what the text suggests. */
  variances: number[];
  /** Some statements, each with its weight in its own suggestion. They stand for all, since each costs a solve. */
  sample: { index: number; leverage: number }[];
  private readonly regression: TextRegression;
  private fits: TextFit[];

  /** `traits` are the rows of the `statements`, which the caller goes on improving. */
  constructor(
    beliefs: Vectors,
    statements: readonly number[],
    private readonly traits: readonly Traits[],
    random: Random,
  ) {
    this.regression = new TextRegression(beliefs, statements);
    this.variances = Array.from({ length: traits[0].length / 2 }, (_, trait) => (trait ? 0.3 : 1));
    const indices = shuffle(range(statements.length), random).subarray(0, SAMPLE);
    this.sample = Array.from(indices, (index) => ({ index, leverage: 0 }));
    this.penalise(USUAL_RIDGE);
    this.fits = this.regress();
  }

  /** The prior mean of the i-th statement's traits. */
  centre(i: number): number[] {
    return this.fits.map((fit) => this.regression.fitted(fit, i));
  }

  /** The map from any statement's text to its traits. */
  textPrior(): TextPrior {
    return this.fits.map((fit) => this.regression.priorRow(fit));
  }

  /** The variances for a new statement, to which the map's own error adds. */
  newVariances(): number[] {
    return this.variances.map((variance) => variance / (1 - this.leverage()));
  }

  /** Fits the map to the present traits, and returns each statement's `centre`. */
  refit(): number[][] {
    this.fits = this.regress();
    return this.traits.map((_, i) => this.centre(i));
  }

  /** One step of expectation-maximisation, with the degrees of freedom that the map has used up. */
  learnVariances(centres: readonly number[][]): void {
    const size = this.variances.length;
    this.variances = this.variances.map((_, k) => {
      const squares = mean(this.traits.map((row, i) => (row[k] - centres[i][k]) ** 2 + row[size + k]));
      return squares / (1 - this.known(k) ** 2 * this.leverage());
    });
  }

  /** MacKay's update: the number of well-determined slopes, over their sum of squares. */
  learnRidge(): void {
    let determined = USUAL_RIDGE_WEIGHT;
    let squares = USUAL_RIDGE_WEIGHT / USUAL_RIDGE;
    this.fits.forEach(({ slopes }, k) => {
      determined += this.known(k) * this.leverage() * this.traits.length;
      squares += (this.regression.spread * dot(slopes, slopes)) / this.variances[k];
    });
    this.penalise(determined / squares);
  }

  private regress(): TextFit[] {
    return this.variances.map((_, k) => this.regression.fit(this.traits.map((row) => row[k])));
  }

  private penalise(ridge: number): void {
    this.regression.penalise(ridge);
    for (const member of this.sample) member.leverage = this.regression.leverage(member.index);
  }

  private leverage(): number {
    return mean(this.sample.map(({ leverage }) => leverage));
  }

  /** The share of a trait's variance that the votes have settled. */
  private known(k: number): number {
    return Math.max(0, 1 - mean(this.traits.map((row) => row[this.variances.length + k])) / this.variances[k]);
  }
}
