export { type Dynamics, evolveBeliefs, nearestLevel } from './dynamics.js';
export { beliefEnergies, changeProbability, localField, networkEnergy } from './energy.js';
