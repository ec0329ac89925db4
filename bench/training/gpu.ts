// Fine-tuning and embedding on a GPU, beside sentence-transformers under CUDA, on simulated votes.
// npx tsx bench/training/gpu.ts [model] [webgpu | cuda]
import { beliefTexts } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import {
  createEmbedder,
  createTrainer,
  loadModel,
  type RuntimeOptions,
  tripletInputs,
  tripletLoss,
} from '@beliefspace/encoder';
import { createRandom } from '@beliefspace/stats';
import { batchTriplets, sampleTriplets } from '@beliefspace/triplets';
import { runPeer, timed } from '../measure.js';

const [WARM_UP, STEPS] = [5, 20];
const [source = 'FacebookAI/roberta-base', device = 'webgpu'] = process.argv.slice(2);
const options = { device } as RuntimeOptions;
const { votes } = simulateVoters({ people: 6000, statements: 2000, seed: 1 });
const texts = beliefTexts(votes.statements.map(({ text }) => text));
const triplets = sampleTriplets(votes, 1);
const model = await loadModel(source);

const embedder = await createEmbedder(model, options);
await embedder.embed(texts.slice(0, 500));
const [embedding] = await timed(() => embedder.embed(texts));
await embedder.dispose();

const steps = [];
for (const batchSize of [32, 128]) {
  const epoch = batchTriplets(triplets, batchSize, createRandom(1));
  const batches = epoch
    .slice(0, WARM_UP + STEPS)
    .map((batch) => ({ texts: batch.beliefs, inputs: tripletInputs(batch) }));
  const trainer = await createTrainer(model, texts, tripletLoss(5), options);
  for (const batch of batches.slice(0, WARM_UP)) await trainer.step(batch, 2e-5);
  const [seconds] = await timed(async () => {
    for (const batch of batches.slice(WARM_UP)) await trainer.step(batch, 2e-5);
  });
  await trainer.dispose();
  const listed = batches.map(({ texts, inputs }) => ({
    texts: Array.from(texts),
    triplets: [inputs.anchor, inputs.positive, inputs.negative].map(({ data }) => Array.from(data)),
  }));
  steps.push({ batchSize, step: seconds / STEPS, epoch: (seconds / STEPS) * epoch.length, listed });
}
console.log('ours', { embedding, steps: steps.map(({ listed, ...times }) => times) });

// The authors' batches: 32 triplets, whose 96 texts are each run on their own account.
const authors = Array.from({ length: WARM_UP + STEPS }, (_, step) => ({
  texts: Object.values(triplets).flatMap((column) =>
    Array.from({ length: 32 }, (_, i) => column[((32 * step + i) * 97) % column.length]),
  ),
  triplets: [0, 32, 64].map((start) => Array.from({ length: 32 }, (_, i) => start + i)),
}));
const runs = [...steps.map(({ listed }) => listed), authors];
type Times = Record<'float32' | 'bfloat16', { embedding: number; steps: number[] }>;
const peer = await runPeer<Times>('training/gpu.py', { model: source, texts, runs, warmUp: WARM_UP });
for (const type of ['float32', 'bfloat16'] as const) {
  console.log(type, { ...peer[type], epochOfAuthors: (peer[type].steps[2] * triplets.anchor.length) / 32 });
}
