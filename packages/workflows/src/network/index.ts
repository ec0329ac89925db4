export {
  type AnswerEnergies,
  answerEnergies,
  type Block,
  type BlockRunner,
  countBlocks,
  type NetworkResult,
  type ResamplingPlan,
  resampleBlock,
  type SimulationResult,
  type StoredNetwork,
} from '@beliefspace/network';
export { type NetworkOptions, network } from './network.js';
export { type SimulateOptions, simulate } from './simulate.js';
export { openNetwork } from './stored.js';
export { runBlocksOnThreads } from './threads.js';
