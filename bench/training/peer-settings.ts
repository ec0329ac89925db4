// What sentence-transformers gains from large batches and bfloat16, in CPU seconds on one thread per 1,000 triplets.
// npx tsx bench/training/peer-settings.ts
import { beliefTexts } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { sampleTriplets } from '@beliefspace/triplets';
import { debateShape, trainPeer } from './triplet-peer.js';

const SETTINGS = [
  { batch: 32, rows: 768 },
  { batch: 256, rows: 768 },
  // Without hardware for bfloat16, more rows would take many minutes.
  { batch: 64, rows: 64, bfloat16: true },
];

const { votes } = simulateVoters(debateShape(2000));
const texts = beliefTexts(votes.statements.map(({ text }) => text));
const triplets = sampleTriplets(votes);
process.env.OMP_NUM_THREADS = '1';
for (const settings of SETTINGS) {
  const { cpuSeconds, peakMb } = await trainPeer(texts, triplets, settings);
  console.log({ ...settings, cpuSeconds: (1000 * cpuSeconds) / settings.rows, peakMb });
}
