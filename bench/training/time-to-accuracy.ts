// How long the default recipe takes to match one epoch of sentence-transformers with the authors' settings: in held-out
// triplet accuracy on sparse simulated votes or, given a Polis export, in held-out AUC of signed d*. Both get one thread
// and are timed in CPU seconds. Ours is the whole of `fineTune`, with more epochs until it matches.
// npx tsx bench/training/time-to-accuracy.ts [STATEMENTS | EXPORT] [seed]
import { assignFolds, beliefTexts, splitVotes, type Vectors } from '@beliefspace/core';
import { readVotes, simulateVoters } from '@beliefspace/data';
import { loadModel } from '@beliefspace/encoder';
import { leanings, predictHeldOut } from '@beliefspace/prediction';
import { auc } from '@beliefspace/stats';
import { fineTune } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { accuracyIn, debateShape, trainPeer } from './triplet-peer.js';

const [source = '2000', seedText = String(Date.now() % 1e6)] = process.argv.slice(2);
const seed = Number(seedText);
const simulated = /^\d+$/.test(source);
const { votes } = simulated ? simulateVoters({ ...debateShape(Number(source)), seed }) : await readVotes(source);
const { train, test } = splitVotes(votes, assignFolds(votes, 5, seed), 0);
const [triplets, heldOut] = [train, test].map((part) => sampleTriplets(part, seed));
const scoreOf = (beliefs: Vectors): number => {
  if (simulated) return accuracyIn(beliefs, heldOut);
  const predictions = predictHeldOut(train, test, beliefs);
  return auc(predictions.stance, leanings(predictions));
};
console.log({ seed, triplets: triplets.anchor.length, templateOnly: tripletAccuracy(heldOut, templateDistance) });

process.env.OMP_NUM_THREADS = '1';
const peer = await trainPeer(beliefTexts(votes.statements.map(({ text }) => text)), triplets);
const goal = scoreOf(peer.beliefs);
console.log('peer', { cpuSeconds: peer.cpuSeconds, score: goal });

const model = await loadModel(DEFAULT_MODEL);
for (const epochs of [1, 2, 4, 8]) {
  const start = process.cpuUsage();
  const { beliefs } = await fineTune(model, train, { seed, epochs, threads: 1 });
  const { user, system } = process.cpuUsage(start);
  const [cpuSeconds, score] = [(user + system) / 1e6, scoreOf(beliefs)];
  console.log({ epochs, cpuSeconds, score, ratio: peer.cpuSeconds / cpuSeconds });
  if (score >= goal) break;
}
