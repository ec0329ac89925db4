import { filterVotes, InputError, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { historyLengths } from '@beliefspace/geometry';
import { createRandom, type Random, shuffle } from '@beliefspace/stats';
import { type Calibration, fitCalibration, voteWeight } from '../calibration.js';
import { type Features, midpoints, selectFeatures } from '../text/features.js';
import type { KernelName } from '../text/kernels.js';
import { fitTextPrior } from '../text/text-prior.js';
import { DraftReader, featuresOf } from './drafts.js';
import { firstFit } from './first-fit.js';
import { priorPrecision } from './prior-precision.js';
import type { Sweeps } from './sweeps.js';
import { traitsAt } from './traits.js';
import { type VoteModel, voteLogits } from './vote-model.js';

export interface VoteModelOptions {
  /** Default 1. */
  seed?: number;
  /** The most factors, from 1 to 32. Those that the votes do not need shrink away. Default 8. */
  factors?: number;
  /**
   * One vector per statement from an encoder that never saw the votes, and perhaps a second table from its middle layer.
   * Default: the midpoints of the beliefs.
   */
  frozen?: readonly Vectors[];
  /** What the prior may use. Default: all but `characters`, which `closeCharacters` holds. */
  kernels?: readonly KernelName[];
}

const USUAL_KERNELS: KernelName[] = [
  'topic',
  'closeTopic',
  'middleLayer',
  'closeCharacters',
  'words',
  'authorTraits',
  'author',
];
const SETTLING_SWEEPS = 4;
/** People go last, until they settle, so that a newcomer with the same votes gets the same traits. */
const LAST_SWEEPS = 4;
const RESIDUALS = 200;
/** In a shorter history, a vote has shaped its own voter's traits too much to test a prediction. */
const LONG_HISTORY = 10;
const CALIBRATION_PRIORS = [
  { mean: 0, sd: 0.3 },
  { mean: 1, sd: 0.3 },
];
const LEAST_SLOPE = 0.3;

/** Improves all traits with the statements' priors held. */
export function settle(
  sweeps: Sweeps,
  { priors, personPrecisions, residuals }: Pick<VoteModel, 'priors' | 'personPrecisions' | 'residuals'>,
  turns = SETTLING_SWEEPS,
): void {
  sweeps.precisionOf = priorPrecision(residuals, sweeps.size);
  for (let sweep = 0; sweep < turns + LAST_SWEEPS; sweep++) {
    if (sweep < turns) {
      for (const member of sweeps.statements.members) {
        sweeps.improveStatement(member, traitsAt(priors, sweeps.size, member.row));
      }
    }
    sweeps.improvePeople(personPrecisions);
  }
}

/** The posterior mean is pulled towards the prior, and so understates a residual: each is a draw from the posterior. */
function drawResiduals({ sweeps, priors }: { sweeps: Sweeps; priors: Float64Array }, random: Random): number[][] {
  return shuffle([...sweeps.statements.members], random)
    .slice(0, RESIDUALS)
    .map((member) => {
      const prior = traitsAt(priors, sweeps.size, member.row);
      const traits = member.traits.slice();
      sweeps.improveStatement({ ...member, traits }, prior);
      return Array.from(sweeps.solver.newton.drawError(random), (error, k) => traits[k] - prior[k] + error);
    });
}

/** Platt scaling of the votes on what the prior says of their statement when it is left out. */
function calibrateText(votes: Votes, { people, size }: Sweeps, priors: Float64Array): Calibration {
  const { person } = voteColumns(votes);
  const lengths = historyLengths(votes);
  const scored = voteColumns(filterVotes(votes, (row) => lengths[person[row]] >= LONG_HISTORY));
  const logits = voteLogits({ people: people.table, statements: priors, size }, scored);
  return fitCalibration(
    scored.stance,
    [logits],
    CALIBRATION_PRIORS,
    voteWeight(scored.statement, votes.statements.length),
  );
}

function usableKernels(names: readonly KernelName[], { vectors, authors }: Features): KernelName[] {
  return names.filter((name) =>
    name === 'middleLayer' ? vectors.length > 1 : !name.startsWith('author') || authors.some(Boolean),
  );
}

export function fitVoteModel(votes: Votes, beliefs: Vectors, options: VoteModelOptions = {}): VoteModel {
  const { seed = 1, factors = 8, frozen, kernels = USUAL_KERNELS } = options;
  const count = votes.statements.length;
  if (!Number.isInteger(factors) || factors < 1 || factors > 32) throw new InputError('Give 1 to 32 factors.');
  if (beliefs.count !== 2 * count || frozen?.length === 0 || frozen?.some((table) => table.count !== count)) {
    throw new InputError(
      `For ${count} statements, give ${2 * count} beliefs, and ${count} vectors in each frozen table.`,
    );
  }
  const vectors = frozen ?? [midpoints(beliefs)];
  const size = factors + 1;
  const random = createRandom(seed);
  const { sweeps, personPrecisions, evidence } = firstFit(votes, vectors[0], size, random);
  const [people, statements] = [sweeps.people.table, sweeps.statements.table];
  const features = featuresOf(votes, { size, people, vectors });
  const voted = sweeps.statements.members.map(({ row }) => row);
  const { prior: textPrior, leftOut: priors } = fitTextPrior(
    features,
    voted,
    evidence,
    usableKernels(kernels, features),
  );
  settle(sweeps, { priors, personPrecisions, residuals: drawResiduals({ sweeps, priors }, random) });
  const [intercept, slope] = calibrateText(votes, sweeps, priors);
  const textSlope = Math.max(slope, LEAST_SLOPE);
  // The intercept joins the bias, so that the beliefs' places follow it.
  textPrior.means[0] += (intercept / textSlope) * Math.sqrt(1 + (Math.PI * textPrior.variances[0]) / 8);
  const model = {
    size,
    people,
    statements,
    personPrecisions,
    priors,
    vectors,
    readsBeliefs: !frozen,
    textPrior,
    textSlope,
    residuals: drawResiduals({ sweeps, priors }, random),
    fittedVotes: votes.table.numRows,
  };
  const unvoted = [...votes.statements.keys()].filter((row) => traitsAt(priors, size, row)[size] === 0);
  for (const [i, { traits }] of new DraftReader(votes, model).read(selectFeatures(features, unvoted)).entries()) {
    for (const table of [statements, priors]) traitsAt(table, size, unvoted[i]).set(traits);
  }
  return model;
}
