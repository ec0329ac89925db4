export { type Couplings, couplingMatrix } from './couplings.js';
export { type Dynamics, evolveBeliefs, nearestLevel } from './dynamics.js';
export { beliefEnergies, changeProbability, localField, networkEnergy } from './energy.js';
