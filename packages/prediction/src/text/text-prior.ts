import { vectorAt } from '@beliefspace/core';
import { asMatrix, clamp, dot, mean, multiplyTransposed } from '@beliefspace/stats';
import { traitsAt } from '../vote-model/traits.js';
import { chunks, directions, type Features, selectFeatures } from './features.js';
import { learnWeights, leaveOneOut, mixKernels, type Observations, solve } from './gaussian-process.js';
import { createKernels, KERNELS, type KernelName } from './kernels.js';
import { partition } from './partition.js';

/** What a statement's text and author suggest for its traits: a Gaussian process over the voted statements. */
export interface TextPrior {
  kernels: KernelName[];
  /** For the bias, then for the factors: the weight of what is a statement's own, then that of each kernel. */
  weights: number[][];
  /** Per trait: its mean over statements, and its variance around what a new statement's text suggests. */
  means: number[];
  variances: number[];
  /** Similar statements, which are solved together. `duals` has a row per trait. */
  blocks: { members: number[]; duals: number[][] }[];
  /** Per trait, slopes on the direction of a statement's vector. Only spaces of formats 1 and 2 have them. */
  slopes?: number[][];
}

/** What the votes say of one trait of each voted statement. */
export interface TraitEvidence extends Observations {
  mean: number;
  /** Whether it changes anybody's odds. */
  matters: boolean;
}

/** A block costs the cube of its size. Blocks shrink within these bounds as statements grow, and then the cost is linear. */
const [SMALLEST_BLOCK, LARGEST_BLOCK] = [800, 3000];
/** The weights are learned on parts of the first block of this size. */
const SAMPLE = 640;
const USUAL_OWN_SHARE = 0.35;

const groupOf = (trait: number): number => Math.min(trait, 1);

function pick({ scale, values, noise, mean: centre }: TraitEvidence, rows: readonly number[]): Observations {
  return {
    scale,
    values: Float64Array.from(rows, (row) => values[row] - centre),
    noise: Float64Array.from(rows, (row) => noise[row]),
  };
}

function weightsFor(block: Features, rows: number[], gram: Float32Array[], evidence: TraitEvidence[], usual: number[]) {
  const parts = partition(block.vectors[0], [...rows.keys()], SAMPLE).map((part) => ({
    rows: part.map((i) => rows[i]),
    kernels: gram.map((kernel) =>
      new Float32Array(part.length ** 2).map(
        (_, at) => kernel[part[Math.floor(at / part.length)] * rows.length + part[at % part.length]],
      ),
    ),
  }));
  return [0, 1].map((group) => {
    const traits = evidence.filter(({ matters }, trait) => matters && groupOf(trait) === group);
    return learnWeights(
      parts.map((part) => ({ kernels: part.kernels, traits: traits.map((trait) => pick(trait, part.rows)) })),
      usual,
    );
  });
}

/**
 * Fits the prior to the `voted` statements, whose rows `features` and `evidence` share. `leftOut` is a table of traits:
 * what the prior says of each of them from the others alone.
 */
export function fitTextPrior(
  features: Features,
  voted: readonly number[],
  evidence: TraitEvidence[],
  kernels: KernelName[],
): { prior: TextPrior; leftOut: Float64Array } {
  const size = evidence.length;
  const leftOut = new Float64Array(2 * size * features.texts.length);
  const limit = clamp(Math.sqrt(LARGEST_BLOCK ** 3 / voted.length), SMALLEST_BLOCK, LARGEST_BLOCK);
  const usual = [USUAL_OWN_SHARE, ...kernels.map((name) => KERNELS[name])];
  let weights: number[][] = [];
  const blocks = partition(features.vectors[0], voted, Math.floor(limit)).map((members, index) => {
    const block = selectFeatures(features, members);
    const gram = createKernels(block, kernels)(block);
    if (index === 0) weights = weightsFor(block, members, gram, evidence, usual);
    const mixed = weights.map((own) => mixKernels(gram, own, members.length ** 2));
    const duals = evidence.map((trait, k) => {
      const observations = pick(trait, members);
      const solution = trait.matters && solve(mixed[groupOf(k)], weights[groupOf(k)][0], observations);
      for (const [i, member] of members.entries()) {
        const suggested = solution ? leaveOneOut(solution, observations, i) : { mean: 0, variance: trait.scale };
        const row = traitsAt(leftOut, size, member);
        [row[k], row[size + k]] = [trait.mean + suggested.mean, suggested.variance];
      }
      return members.map((_, i) => (solution ? trait.scale * solution.duals[i] : 0));
    });
    return { members, duals };
  });
  const variances = evidence.map((_, k) => mean(voted.map((row) => traitsAt(leftOut, size, row)[size + k])));
  return { prior: { kernels, weights, means: evidence.map((trait) => trait.mean), variances, blocks }, leftOut };
}

/**
 * Gives a table of traits for statements without votes. `known` are the features that the prior was fitted on, and
 * `nearest` has each new statement's nearest voted ones, of which the first in a block picks that block.
 */
export function textReader(prior: TextPrior, known: Features): (drafts: Features, nearest: number[][]) => Float64Array {
  const { kernels, weights, means, variances, blocks, slopes } = prior;
  const size = means.length;
  const blockOf = new Map(blocks.flatMap(({ members }, index) => members.map((member) => [member, index] as const)));
  let latest: { index: number; kernelsOf: ReturnType<typeof createKernels> } | undefined;
  return (drafts, nearest) => {
    const table = new Float64Array(2 * size * nearest.length);
    const units = slopes && directions(drafts.vectors[0]);
    for (const row of nearest.keys()) {
      const centres = means.map((centre, k) => centre + (units ? dot(slopes[k], vectorAt(units, row)) : 0));
      traitsAt(table, size, row).set([...centres, ...variances]);
    }
    const chosen = nearest.map((statements) => blockOf.get(statements.find((row) => blockOf.has(row)) ?? -1) ?? 0);
    for (const [index, { members, duals }] of blocks.entries()) {
      const rows = [...nearest.keys()].filter((row) => chosen[row] === index);
      if (rows.length === 0) continue;
      if (latest?.index !== index)
        latest = { index, kernelsOf: createKernels(selectFeatures(known, members), kernels) };
      const allDuals = asMatrix(Float64Array.from(duals.flat()), members.length);
      for (const some of chunks(rows)) {
        const cross = latest.kernelsOf(selectFeatures(drafts, some));
        const sums = weights.map((own) => {
          const mixed = asMatrix(mixKernels(cross, own, some.length * members.length), members.length);
          return multiplyTransposed(mixed, allDuals).values;
        });
        for (const [i, row] of some.entries()) {
          for (let k = 0; k < size; k++) traitsAt(table, size, row)[k] += sums[groupOf(k)][i * size + k];
        }
      }
    }
    return table;
  };
}
