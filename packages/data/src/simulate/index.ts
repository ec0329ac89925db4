export { type SimulatedVoters, simulateVoters, type VoterSimulationOptions } from './voters.js';
