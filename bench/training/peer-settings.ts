// What sentence-transformers gains from large batches and bfloat16, in CPU seconds on one thread per 1,000 triplets.
// npx tsx bench/training/peer-settings.ts [--no-bfloat16], for a processor that would have to emulate it.
import { beliefTexts } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { sampleTriplets } from '@beliefspace/triplets';
import { debateShape, trainPeer } from './triplet-peer.js';

const ROWS = 2048;

const { votes } = simulateVoters(debateShape(2000));
const texts = beliefTexts(votes.statements.map(({ text }) => text));
const triplets = sampleTriplets(votes);
process.env.OMP_NUM_THREADS = '1';
for (const bfloat16 of process.argv.includes('--no-bfloat16') ? [false] : [false, true]) {
  for (const batch of [32, 128, 256]) {
    const { cpuSeconds, peakMb } = await trainPeer(texts, triplets, { rows: ROWS, batch, bfloat16 });
    console.log({ batch, bfloat16, cpuSeconds: (1000 * cpuSeconds) / ROWS, peakMb });
  }
}
