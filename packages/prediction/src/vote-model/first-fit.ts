import { selectVectors, type Vectors, type Votes } from '@beliefspace/core';
import { mean, type Random, variance } from '@beliefspace/stats';
import type { TraitEvidence } from '../text/text-prior.js';
import { LinearPrior } from './linear-prior.js';
import { scheduleFor } from './schedule.js';
import { Sweeps } from './sweeps.js';

/** When to learn the ridge penalty, counted from the end of the first sweeps. */
const RIDGE_SWEEPS = [4, 12];
/** A factor that adds less than this to the variance of the log-odds is not worth predicting. */
const LEAST_EFFECT = 0.002;
/** Votes tell at least this share as much as the prior, so that the noise of an observation stays finite. */
const LEAST_INFORMATION = 1e-4;

export interface FirstFit {
  sweeps: Sweeps;
  personPrecisions: number[];
  /** Per trait, with a row for every statement. */
  evidence: TraitEvidence[];
}

/** Dividing a statement's posterior by its prior leaves what its votes alone say, as in expectation propagation. */
function evidenceOf({ people, statements, size }: Sweeps, centres: number[][], variances: number[]): TraitEvidence[] {
  return variances.map((priorVariance, k) => {
    const [values, noise] = [0, 1].map(() => new Float64Array(statements.table.length / (2 * size)));
    for (const [i, { row, traits }] of statements.members.entries()) {
      noise[row] = 1 / Math.max(1 / traits[size + k] - 1 / priorVariance, LEAST_INFORMATION / priorVariance);
      values[row] = traits[k] + (noise[row] * (traits[k] - centres[i][k])) / priorVariance;
    }
    const means = statements.members.map(({ traits }) => traits[k]);
    const spread = variance(means) || 0;
    const effect = spread * mean(Array.from(people.rowOfVote, (row) => people.table[2 * size * row + k] ** 2));
    const scale = spread + mean(statements.members.map(({ traits }) => traits[size + k]));
    return { values, noise, scale, mean: mean(means), matters: k === 0 || effect > LEAST_EFFECT };
  });
}

/** Variational Bayes by turns: statements, people, a linear map from `topics` to traits, then the priors' variances. */
export function firstFit(votes: Votes, topics: Vectors, size: number, random: Random): FirstFit {
  const sweeps = new Sweeps(votes, size);
  const { people, statements } = sweeps;
  const schedule = scheduleFor(votes.table.numRows / people.members.length);
  const prior = new LinearPrior(
    selectVectors(
      topics,
      statements.members.map(({ row }) => row),
    ),
    statements.members.map(({ traits }) => traits),
    random,
  );
  // The people's factors set the scale, so only their bias has a variance to learn.
  const personPrecisions = Array.from({ length: size }, (_, trait) => (trait ? 1 : schedule.biasPrecision));
  for (const { traits } of people.members) for (let k = 1; k < size; k++) traits[k] = 0.5 * random.normal();

  let centres = prior.refit();
  const improveStatements = (): void => {
    for (const [i, member] of statements.members.entries()) {
      sweeps.improveStatement(member, [...centres[i], ...prior.variances]);
    }
  };
  for (let sweep = 1; sweep <= schedule.sweeps; sweep++) {
    sweeps.prune = sweep >= schedule.firstSweeps;
    improveStatements();
    sweeps.improvePeople(personPrecisions);
    centres = prior.refit();
    if (sweep <= schedule.firstSweeps) continue;
    prior.learnVariances(centres);
    personPrecisions[0] = 1 / mean(people.members.map(({ traits }) => traits[0] ** 2 + traits[size]));
    if (RIDGE_SWEEPS.includes(sweep - schedule.firstSweeps)) prior.learnRidge();
  }
  improveStatements();
  return { sweeps, personPrecisions, evidence: evidenceOf(sweeps, centres, prior.variances) };
}
