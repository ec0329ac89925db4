import { addScaled, dotAt, symmetricInverse } from '@beliefspace/stats';

// One trait t of n statements has the prior N(0, scale (1 + w_0 I + sum of w_j K_j)), and the votes on statement i amount
// to one noisy observation of t_i. Rasmussen and Williams (2006), sections 2.2 and 5.4.

export interface Observations {
  /** The trait's variance between statements. */
  scale: number;
  values: Float64Array;
  /** The variance of each observation's error. */
  noise: Float64Array;
}

export interface Solution {
  /** C^-1, where C is the covariance of the observations. */
  inverse: Float64Array;
  /** C^-1 values. */
  duals: Float64Array;
}

/** The evidence of this many statements weighs as much as the usual weight of a kernel. */
const PRIOR_WEIGHT = 5;
const TURNS = 8;

/** 1 + the sum of w_j K_j. `weights` starts with that of the identity, which is left out. */
export function mixKernels(kernels: readonly Float32Array[], weights: readonly number[], length: number): Float64Array {
  const mixed = new Float64Array(length).fill(1);
  for (const [j, kernel] of kernels.entries()) addScaled(mixed, kernel, weights[j + 1]);
  return mixed;
}

/** `own` is the weight of the identity: the share that no other statement has. */
export function solve(mixed: Float64Array, own: number, { scale, values, noise }: Observations): Solution {
  const count = values.length;
  const covariance = new Float64Array(mixed.length);
  addScaled(covariance, mixed, scale);
  for (let i = 0; i < count; i++) covariance[i * (count + 1)] += scale * own + noise[i];
  const inverse = symmetricInverse(covariance, count);
  return { inverse, duals: values.map((_, i) => dotAt(inverse, i * count, values, 0, count)) };
}

/** What all the other statements say of the i-th. */
export function leaveOneOut({ inverse, duals }: Solution, { values, noise }: Observations, i: number) {
  const precision = inverse[i * (values.length + 1)];
  return { mean: values[i] - duals[i] / precision, variance: 1 / precision - noise[i] };
}

/** Some statements' kernels with each other, and their traits that share the weights. */
export interface Sample {
  kernels: Float32Array[];
  traits: Observations[];
}

/** For the identity and then each kernel, a' K a and tr(C^-1 K): the evidence is stationary where they are equal. */
function evidenceTerms({ inverse, duals }: Solution, kernels: readonly Float32Array[]): [fit: number, cost: number][] {
  const count = duals.length;
  const own: [number, number] = [dotAt(duals, 0, duals, 0, count), 0];
  for (let i = 0; i < count; i++) own[1] += inverse[i * (count + 1)];
  const others = kernels.map((kernel): [number, number] => {
    let [fit, cost] = [0, 0];
    for (let i = 0, at = 0; i < count; i++, at += count) {
      let [rowFit, rowCost] = [(kernel[at + i] * duals[i]) / 2, (kernel[at + i] * inverse[at + i]) / 2];
      for (let j = 0; j < i; j++) {
        rowFit += kernel[at + j] * duals[j];
        rowCost += kernel[at + j] * inverse[at + j];
      }
      fit += 2 * duals[i] * rowFit;
      cost += 2 * rowCost;
    }
    return [fit, cost];
  });
  return [own, ...others];
}

/** The weights that maximise the evidence, by MacKay's (1992) fixed point, with a prior that holds them near the `usual` ones. */
export function learnWeights(samples: readonly Sample[], usual: readonly number[]): number[] {
  let weights = [...usual];
  for (let turn = 0; turn < TURNS; turn++) {
    const squares = usual.map((weight) => PRIOR_WEIGHT * weight);
    const determined = usual.map(() => PRIOR_WEIGHT);
    for (const { kernels, traits } of samples.filter((sample) => sample.traits.length > 0)) {
      const mixed = mixKernels(kernels, weights, traits[0].values.length ** 2);
      for (const trait of traits) {
        for (const [j, [fit, cost]] of evidenceTerms(solve(mixed, weights[0], trait), kernels).entries()) {
          squares[j] += trait.scale * weights[j] ** 2 * fit;
          determined[j] += trait.scale * weights[j] * cost;
        }
      }
    }
    weights = squares.map((square, j) => square / determined[j]);
  }
  return weights;
}
