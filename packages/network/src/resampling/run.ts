import type { AnalysisOptions, BlockRunner } from '../analysis/options.js';
import type { LeaveOut } from '../result/analysis.js';
import type { Resampling } from '../result/inference.js';
import type { TestedPair } from '../result/model.js';
import type { Change } from '../result/paper.js';
import { type Block, countBlocks, type ResamplingPlan, resampleBlock } from './block.js';
import { summariseBlocks } from './summary.js';

/** Runs the blocks on this thread, and lets other work in between. */
export const runBlocksInTurn: BlockRunner = async (plan, { onProgress, signal }) => {
  const total = countBlocks(plan);
  const blocks: Block[] = [];
  while (blocks.length < total) {
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    blocks.push(resampleBlock(plan, blocks.length));
    onProgress?.({ stage: 'Resampling', done: blocks.length, total });
  }
  return blocks;
};

/** Runs a plan and sums it up, beside the couplings' tests and the energy effects of the whole sample. */
export async function resample(
  plan: ResamplingPlan,
  tests: readonly TestedPair[],
  change: Change | null,
  { runBlocks = runBlocksInTurn, onProgress, onWarning, signal }: AnalysisOptions,
  omit: LeaveOut,
): Promise<Resampling | null> {
  const resampling = summariseBlocks(plan, await runBlocks(plan, { onProgress, signal }), tests, change);
  const failed = resampling?.failed ?? plan.resamples;
  if (failed > 0)
    onWarning?.(
      `${failed} of ${plan.resamples} resamples are left out: among the people drawn, an item or an arm's energy did not vary enough.`,
    );
  return resampling ?? omit('Resampling', 'No resample could be fitted.');
}
