// EBICglasso and its bootstrap beside qgraph, on a survey's complete rows: glasso.ts [SURVEY].
import { panelAnswers } from '@beliefspace/core';
import { readPanel } from '@beliefspace/data';
import { ebicGlasso } from '@beliefspace/network';
import { columnMoments, createRandom, toRows } from '@beliefspace/stats';
import { drawWeights } from '../../packages/network/src/resampling/networks.js';
import { cpuSeconds, runPeer, sharedData } from '../measure.js';

/** As many as a default bootstrap has. */
const REPEATS = 1000;

const { panel } = await readPanel(process.argv[2] ?? sharedData('surveys/bfi.csv'));
const size = panel.items.length;
const rows = toRows(panelAnswers(panel), size).filter((row) => !row.some(Number.isNaN));
const answers = Float64Array.from(rows.flat());
const moments = columnMoments(answers, size);
const random = createRandom(1);
const each = (run: () => unknown): number => cpuSeconds(() => Array.from({ length: REPEATS }, run)) / REPEATS;
const fit = each(() => ebicGlasso(moments));
const resample = each(() => ebicGlasso(columnMoments(answers, size, drawWeights(rows.length, random))));

const peer = await runPeer<{ version: string; edges: number; fitSeconds: number; resampleSeconds: number }>(
  'network/qgraph.R',
  { rows, repeats: REPEATS },
);

const row = (ours: number, theirs: number) => ({
  'CPU ms': Number((1000 * ours).toFixed(1)),
  [`qgraph ${peer.version}`]: Number((1000 * theirs).toFixed(1)),
  'times faster': Number((theirs / ours).toFixed(1)),
});
console.table({ fit: row(fit, peer.fitSeconds), resample: row(resample, peer.resampleSeconds) });
console.log(`Edges: ${ebicGlasso(moments).edges}, and ${peer.edges} in qgraph.`);
