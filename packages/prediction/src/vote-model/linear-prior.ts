import type { Vectors } from '@beliefspace/core';
import { dot, mean, type Random, range, shuffle } from '@beliefspace/stats';
import { type TextFit, TextRegression } from './ridge.js';
import type { Traits } from './traits.js';

/** The penalty on the map from text to traits that suits Polis conversations, and how many slopes' worth it weighs. */
const USUAL_RIDGE = 1.5;
const USUAL_RIDGE_WEIGHT = 50;
const SAMPLE = 200;

/**
 * A linear map from statements' vectors to their traits, and how far the traits stray from it. It is quick enough to be
 * refitted at every sweep, which sparse votes need: there the factors find their directions only through the texts.
 */
export class LinearPrior {
  /** Of each trait around what the text suggests. */
  variances: number[];
  /** Some statements, each with its weight in its own suggestion. They stand for all, since each costs a solve. */
  private readonly sample: { index: number; leverage: number }[];
  private readonly regression: TextRegression;
  private fits: TextFit[];

  /** `topics` and `traits` have a row per statement. The caller goes on improving the traits. */
  constructor(
    topics: Vectors,
    private readonly traits: readonly Traits[],
    random: Random,
  ) {
    this.regression = new TextRegression(topics);
    this.variances = Array.from({ length: traits[0].length / 2 }, (_, trait) => (trait ? 0.3 : 1));
    const indices = shuffle(range(topics.count), random).subarray(0, SAMPLE);
    this.sample = Array.from(indices, (index) => ({ index, leverage: 0 }));
    this.penalise(USUAL_RIDGE);
    this.fits = this.regress();
  }

  /** Fits the map to the present traits, and returns each statement's prior mean. */
  refit(): number[][] {
    this.fits = this.regress();
    return this.traits.map((_, i) => this.fits.map((fit) => this.regression.fitted(fit, i)));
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
