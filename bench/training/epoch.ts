// One epoch over the same triplets of simulated votes, here and in sentence-transformers.
// npx tsx bench/training/epoch.ts [statements] [seed] [--no-peer]
import { assignFolds, beliefTexts, splitVotes, type Vectors, vectorAt } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { createTrainer, loadModel } from '@beliefspace/encoder';
import { euclideanDistance } from '@beliefspace/geometry';
import { embedBeliefs, fineTune, planTriplets, runPlan } from '@beliefspace/training';
import { sampleTriplets, templateDistance, tripletAccuracy } from '@beliefspace/triplets';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { runPeer, timed } from './peer.js';

/** Without hardware for bfloat16 a whole epoch takes hours, so that peer is timed on this many triplets and scaled. */
const BFLOAT16_TRIPLETS = 96;

const [statements = 400, seed = 1] = process.argv.slice(2).map(Number).filter(Number.isFinite);
const { votes } = simulateVoters({ people: 3 * statements, statements, seed });
const { train, test } = splitVotes(votes, assignFolds(votes, 5, seed), 0);
const texts = beliefTexts(votes.statements.map(({ text }) => text));
const [triplets, heldOut] = [train, test].map((part) => sampleTriplets(part, seed));
const count = triplets.anchor.length;
const model = await loadModel(DEFAULT_MODEL);
const accuracyOf = (beliefs: Vectors): number =>
  tripletAccuracy(heldOut, (a, b) => euclideanDistance(vectorAt(beliefs, a), vectorAt(beliefs, b)));
console.log({ triplets: count, templateOnly: tripletAccuracy(heldOut, templateDistance) });

const [seconds, tuned] = await timed(async () => {
  const plan = planTriplets(triplets, seed, { epochs: 1 });
  const trainer = await createTrainer(model, texts, plan.loss, { seed });
  await runPlan(trainer, plan, { validate: async () => 0 });
  await trainer.dispose();
  return trainer.model();
});
const peakMb = process.resourceUsage().maxRSS / 1024;
console.log('recipe paper', { seconds, accuracy: accuracyOf(await embedBeliefs(tuned, votes)), peakMb });

const [wholeRun, { beliefs }] = await timed(() => fineTune(model, train, { seed }));
console.log('recipe factors, the whole run', { seconds: wholeRun, accuracy: accuracyOf(beliefs) });

if (!process.argv.includes('--no-peer')) {
  const peer = (rows: number, bfloat16: boolean): { seconds: number; peakMb: number; vectors: number[] } => {
    const columns = Object.entries(triplets).map(([name, column]) => [name, [...column.subarray(0, rows)]]);
    return runPeer('epoch.py', { model: DEFAULT_MODEL, texts, triplets: Object.fromEntries(columns), bfloat16 });
  };
  const { vectors, ...full } = peer(count, false);
  const accuracy = accuracyOf({
    count: texts.length,
    dimensions: model.config.hidden_size,
    values: new Float32Array(vectors),
  });
  console.log('peer, float32', { ...full, accuracy, ratio: full.seconds / seconds });
  const scaled = (peer(BFLOAT16_TRIPLETS, true).seconds * count) / BFLOAT16_TRIPLETS;
  console.log('peer, bfloat16, scaled', { seconds: scaled, ratio: scaled / seconds });
}
