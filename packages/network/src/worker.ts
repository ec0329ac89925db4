import { workerData } from 'node:worker_threads';
import { type Block, type ResamplingPlan, resampleBlock } from './resampling/block.js';

export { runSideFit } from './analysis/side-fits.js';

/** The task of a piscina pool whose `workerData` is the plan. */
export default function runBlock(block: number): Block {
  return resampleBlock(workerData as ResamplingPlan, block);
}
