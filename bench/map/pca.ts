// PCA with its scores, beside scikit-learn's: npx tsx bench/map/pca.ts [BELIEFS DIMENSIONS DECAY]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { principalComponents } from '@beliefspace/geometry';
import { simulateVectors } from './simulated-space.js';

const [count = 120_000, dimensions = 768, decay = 1] = process.argv.slice(2).map(Number);
const vectors = simulateVectors(count, dimensions, decay, 1);
const folder = mkdtempSync(join(tmpdir(), 'pca-'));
writeFileSync(join(folder, 'vectors'), vectors.values);
const script = join(import.meta.dirname, 'pca.py');
const output = execFileSync(process.env.PYTHON ?? 'python3', [script, join(folder, 'vectors'), String(dimensions)]);
rmSync(folder, { recursive: true });
const peer: { seconds: number; axes: number[]; variances: number[]; scores: number[] } = JSON.parse(String(output));

const runs = [0, 1, 2].map(() => {
  const start = performance.now();
  return { ...principalComponents(vectors), seconds: (performance.now() - start) / 1000 };
});
const { seconds, axes, variances, scores } = runs.toSorted((a, b) => a.seconds - b.seconds)[1];
const largestGap = (theirs: number[], ours: ArrayLike<number>): number =>
  Math.max(...theirs.map((value, i) => Math.abs(value - ours[i])));
console.log({
  seconds,
  firstCall: runs[0].seconds,
  peerSeconds: peer.seconds,
  ratio: seconds / peer.seconds,
  axes: largestGap(peer.axes, axes.values),
  variances: largestGap(peer.variances, variances),
  scores: largestGap(peer.scores, scores.values),
});
