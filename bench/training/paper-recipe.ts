// A default run of recipe `paper`, beside the authors' three epochs in sentence-transformers, on simulated votes. Both
// get one thread, and are timed in CPU seconds.
// npx tsx bench/training/paper-recipe.ts [statements] [seed] [--no-peer]
import { assignFolds, beliefTexts, splitVotes } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { loadModel } from '@beliefspace/encoder';
import { fineTune } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { accuracyIn, trainPeer } from './triplet-peer.js';

const [statements = 400, seed = 1] = process.argv.slice(2).map(Number).filter(Number.isFinite);
const { votes } = simulateVoters({ people: 3 * statements, statements, seed });
const { train, test } = splitVotes(votes, assignFolds(votes, 5, seed), 0);
const [triplets, heldOut] = [train, test].map((part) => sampleTriplets(part, seed));
const model = await loadModel(DEFAULT_MODEL);
console.log({ triplets: triplets.anchor.length, templateOnly: tripletAccuracy(heldOut, templateDistance) });

const start = process.cpuUsage();
const { beliefs } = await fineTune(model, train, { recipe: 'paper', seed, threads: 1 });
const { user, system } = process.cpuUsage(start);
const [cpuSeconds, peakMb] = [(user + system) / 1e6, process.resourceUsage().maxRSS / 1024];
console.log('recipe paper', { cpuSeconds, accuracy: accuracyIn(beliefs, heldOut), peakMb });

if (!process.argv.includes('--no-peer')) {
  process.env.OMP_NUM_THREADS = '1';
  const texts = beliefTexts(votes.statements.map(({ text }) => text));
  const { beliefs: theirs, ...peer } = await trainPeer(texts, triplets, { epochs: 3 });
  console.log('peer, float32', { ...peer, accuracy: accuracyIn(theirs, heldOut), ratio: peer.cpuSeconds / cpuSeconds });
}
