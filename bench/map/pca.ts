// PCA with its scores, beside scikit-learn's: npx tsx bench/map/pca.ts [BELIEFS DIMENSIONS DECAY]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { principalComponents } from '@beliefspace/geometry';
import { median, runPeer, scratchFolder, timed } from '../measure.js';
import { simulateVectors } from './simulated-space.js';

const [count = 120_000, dimensions = 768, decay = 1] = process.argv.slice(2).map(Number);
const vectors = simulateVectors(count, dimensions, decay, 1);
const path = join(scratchFolder(), 'vectors');
writeFileSync(path, vectors.values);
const peer = await runPeer<{ seconds: number; axes: number[]; variances: number[]; scores: number[] }>('map/pca.py', {
  path,
  dimensions,
});

const run = () => timed(() => principalComponents(vectors));
const runs = [await run(), await run(), await run()];
const seconds = median(runs.map(([own]) => own));
const [[firstCall, { axes, variances, scores }]] = runs;
const largestGap = (theirs: number[], ours: ArrayLike<number>): number =>
  Math.max(...theirs.map((value, i) => Math.abs(value - ours[i])));
console.log({
  seconds,
  firstCall,
  peerSeconds: peer.seconds,
  ratio: seconds / peer.seconds,
  axes: largestGap(peer.axes, axes.values),
  variances: largestGap(peer.variances, variances),
  scores: largestGap(peer.scores, scores.values),
});
