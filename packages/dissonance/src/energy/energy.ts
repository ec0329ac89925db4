import { type Couplings, couplingMatrix } from './couplings.js';

// `beliefs` lie on [-1, 1]. `fields` are an Ising model's external fields h: each belief's own pull towards 1.

/** The pull of the other beliefs on one: the sum over j of omega_ij b_j. */
export function localField(couplings: Float64Array, beliefs: ArrayLike<number>, belief: number): number {
  const size = beliefs.length;
  let field = 0;
  for (let j = 0; j < size; j++) field += couplings[belief * size + j] * beliefs[j];
  return field;
}

/** Equation 1 of Dalege and van der Does for every belief: H_i = -sum over j of omega_ij b_i b_j, less 2 h_i b_i. */
export function beliefEnergies(given: Couplings, beliefs: ArrayLike<number>, fields?: ArrayLike<number>): Float64Array {
  const couplings = couplingMatrix(given, beliefs.length);
  const energies = new Float64Array(beliefs.length);
  for (let i = 0; i < beliefs.length; i++)
    energies[i] = 0 - beliefs[i] * (localField(couplings, beliefs, i) + 2 * (fields?.[i] ?? 0));
  return energies;
}

/** A person's energy, half the sum of the H_i: H = -sum over i < j of omega_ij b_i b_j, less the sum of h_i b_i. */
export function networkEnergy(given: Couplings, beliefs: ArrayLike<number>, fields?: ArrayLike<number>): number {
  const size = beliefs.length;
  const couplings = couplingMatrix(given, size);
  let energy = 0;
  for (let i = 0; i < size; i++) {
    let field = fields ? fields[i] : 0;
    for (let j = 0; j < i; j++) field += couplings[i * size + j] * beliefs[j];
    energy -= field * beliefs[i];
  }
  return energy;
}

/** Equation 2: the chance of a change that alters the energy by `energyChange`, 1 / (1 + e^(energyChange / T)). */
export function changeProbability(energyChange: number, temperature: number): number {
  return 1 / (1 + Math.exp(energyChange / temperature));
}
