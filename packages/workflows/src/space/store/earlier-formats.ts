import { type Vectors, type Votes, vectorAt } from '@beliefspace/core';
import { midpoints, type StanceModel } from '@beliefspace/prediction';
import { dot, mean } from '@beliefspace/stats';

/** The vote model of format 2. Its prior is linear in the direction of a statement's fine-tuned midpoint. */
interface Format2 {
  size: number;
  people: number[];
  statements: number[];
  personPrecisions: number[];
  /** Per trait, a slope per dimension and then an intercept. */
  textPrior: number[][];
  textVariances: number[];
  surprises: number[][];
}

type Format1 = Omit<Format2, 'personPrecisions' | 'textVariances'> & { shrinkage: { person: [number, number] } };

/** In format 1, traits had no variances, and residuals were to be widened by this factor. */
const FORMAT_1_WIDENING = 1.4;

/** With variances of zero, the model gives its people and statements the same odds as it did. */
function fromFormat1({ size, people, statements, shrinkage, textPrior, surprises }: Format1): Format2 {
  const zeros: number[] = Array(size).fill(0);
  const withVariances = (means: number[]): number[] =>
    means.flatMap((value, at) => ((at + 1) % size ? value : [value, ...zeros]));
  return {
    size,
    people: withVariances(people),
    statements: withVariances(statements),
    personPrecisions: zeros.map((_, trait) => shrinkage.person[trait ? 1 : 0]),
    textPrior,
    textVariances: zeros,
    surprises: surprises.map((row) => row.map((residual) => FORMAT_1_WIDENING * residual)),
  };
}

/** The stance model of a space of format 1 or 2. From a text alone, it predicts what it did. */
export function migrateStanceModel(json: string, formatVersion: number, votes: Votes, beliefs: Vectors): StanceModel {
  const stored = JSON.parse(json);
  if (!stored.votes) return stored;
  const old: Format2 = formatVersion === 1 ? fromFormat1(stored.votes.model) : stored.votes.model;
  const { size, personPrecisions, textVariances: variances, surprises: residuals } = old;
  const slopes = old.textPrior.map((row) => row.slice(0, -1));
  const means = old.textPrior.map((row) => row[row.length - 1]);
  const topics = midpoints(beliefs);
  const spreads = variances.map((variance, k) => variance || mean(residuals.map((row) => row[k] ** 2)) || 1);
  const priors = votes.statements.flatMap((_, row) => {
    const topic = vectorAt(topics, row);
    return [...means.map((centre, k) => centre + dot(slopes[k], topic) / Math.sqrt(dot(topic, topic))), ...spreads];
  });
  const model = {
    size,
    people: new Float64Array(old.people),
    statements: new Float64Array(old.statements),
    personPrecisions,
    priors: new Float64Array(priors),
    vectors: [topics],
    readsBeliefs: true,
    textPrior: { kernels: [], weights: [], means, variances, blocks: [], slopes },
    textSlope: 1,
    residuals,
    fittedVotes: votes.table.numRows,
  };
  return {
    calibration: stored.calibration.slice(0, 2),
    votes: { model, calibration: stored.votes.calibration, textCalibration: stored.calibration },
  };
}
