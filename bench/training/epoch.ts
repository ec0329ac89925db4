// One epoch over the same triplets of simulated votes, here and in sentence-transformers.
// npx tsx bench/training/epoch.ts [statements] [seed] [--no-peer]
import { assignFolds, beliefTexts, splitVotes } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { createTrainer, loadModel } from '@beliefspace/encoder';
import { embedBeliefs, planTriplets, runPlan } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { timed } from '../measure.js';
import { accuracyIn, trainPeer } from './triplet-peer.js';

const [statements = 400, seed = 1] = process.argv.slice(2).map(Number).filter(Number.isFinite);
const { votes } = simulateVoters({ people: 3 * statements, statements, seed });
const { train, test } = splitVotes(votes, assignFolds(votes, 5, seed), 0);
const texts = beliefTexts(votes.statements.map(({ text }) => text));
const [triplets, heldOut] = [train, test].map((part) => sampleTriplets(part, seed));
const model = await loadModel(DEFAULT_MODEL);
console.log({ triplets: triplets.anchor.length, templateOnly: tripletAccuracy(heldOut, templateDistance) });

const [seconds, tuned] = await timed(async () => {
  const plan = planTriplets(triplets, seed, { epochs: 1 });
  const trainer = await createTrainer(model, texts, plan.loss, { seed });
  await runPlan(trainer, plan, { validate: async () => 0 });
  await trainer.dispose();
  return trainer.model();
});
const peakMb = process.resourceUsage().maxRSS / 1024;
console.log('recipe paper', { seconds, accuracy: accuracyIn(await embedBeliefs(tuned, votes), heldOut), peakMb });

if (!process.argv.includes('--no-peer')) {
  const { beliefs, ...full } = await trainPeer(texts, triplets);
  console.log('peer, float32', { ...full, accuracy: accuracyIn(beliefs, heldOut), ratio: full.seconds / seconds });
}
