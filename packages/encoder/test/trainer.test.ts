import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Graph } from '../src/graph/graph.js';
import { createEmbedder, createTrainer, embedTexts, loadModel, tripletLoss } from '../src/index.js';
import { dropoutMasks } from '../src/train/dropout.js';
import { batchOf, device, folderOf, largestGap, referenceOf } from './references.js';

const reference = referenceOf('bert');
const model = await loadModel(folderOf('bert'));

async function train(options) {
  const trainer = await createTrainer(model, reference.texts, tripletLoss(5), options);
  for (let step = 0; step < 3; step++) await trainer.step(batchOf(reference), 1e-3);
  return trainer.model().weights;
}

test('training changes every tensor of every layer, and leaves the base model alone', async () => {
  const trained = await train({});
  const unchanged = [...trained].filter(([name, { data }]) => largestGap(data, model.weights.get(name).data) === 0);
  expect(unchanged.map(([name]) => name).sort()).toEqual(['pooler.dense.bias', 'pooler.dense.weight']);
  expect(model.weights).toEqual((await loadModel(folderOf('bert'))).weights);
});

test('frozen layers stay as they were, and one layer at least must learn', async () => {
  const changed = [...(await train({ frozenLayers: 1 }))].filter(
    ([name, weight]) => weight !== model.weights.get(name),
  );
  expect(changed.map(([name]) => name)).toEqual(Array(16).fill(expect.stringMatching(/^encoder\.layer\.1\./)));
  await expect(train({ frozenLayers: 2 })).rejects.toThrow(/from 0 to 1/);
});

test('the seed fixes dropout', async () => {
  expect(await train({ seed: 2 })).toEqual(await train({ seed: 2 }));
  expect(await train({ seed: 2 })).not.toEqual(await train({ seed: 3 }));
});

test('masks drop at the configured rate, keep the mean, and differ by site and by step', async () => {
  const masks = dropoutMasks(new Graph(), model.config, 1);
  masks.apply('x', 'hidden');
  masks.apply('y', 'hidden');
  const [first, second] = await Promise.all(
    [1, 2].map((step) => masks.feeds({ hidden: [500, 100], attention: [] }, step)),
  );
  const share = (test) => first.dropout0.data.filter(test).length / 50_000;
  expect(share((value) => value === 0)).toBeCloseTo(0.1, 2);
  expect(first.dropout0.data.reduce((a, b) => a + b) / 50_000).toBeCloseTo(1, 1);
  for (const other of [first.dropout1, second.dropout0]) {
    expect(share((value, i) => value === 0 && other.data[i] === 0)).toBeCloseTo(0.01, 2);
  }
});

test("a text's vector does not depend on its batch", async () => {
  const embedder = await createEmbedder(await loadModel(folderOf('mpnet')));
  const texts = fc.array(fc.string({ maxLength: 150, size: 'max' }), { minLength: 1, maxLength: 30, size: 'max' });
  const property = fc.asyncProperty(texts, async (batch) => {
    const alone = await embedder.embed([batch[0]]);
    expect(largestGap((await embedder.embed(batch)).values.subarray(0, 16), alone.values)).toBeLessThan(1e-5);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

// VK_ICD_FILENAMES names a Vulkan driver, such as Chromium's SwiftShader.
(process.env.VK_ICD_FILENAMES || device === 'webgpu' ? test : test.skip)(
  'WebGPU keeps its state on the device, and trains as the CPU does',
  async () => {
    const [cpu, gpu] = [
      await createTrainer(model, reference.texts, tripletLoss(5)),
      await createTrainer(model, reference.texts, tripletLoss(5), { device: 'webgpu' }),
    ];
    for (let step = 1; step <= 4; step++) {
      expect(await gpu.step(batchOf(reference), 1e-3)).toBeCloseTo(await cpu.step(batchOf(reference), 1e-3), 3);
      expect(() => gpu.model()).toThrow(/on the GPU/);
      if (step === 2) gpu.restore(await gpu.state());
    }
    const [expected, fetched] = [await cpu.state(), await gpu.state()];
    expect(fetched.steps).toBe(4);
    for (const [name, { data }] of expected.moments)
      expect(largestGap(data, fetched.moments.get(name).data)).toBeLessThan(1e-3);
    const [before, after] = [
      await embedTexts(cpu.model(), reference.texts),
      await embedTexts(gpu.model(), reference.texts),
    ];
    // Adam turns rounding in a near-zero gradient into a whole step, so the gap is judged against the distance moved.
    const moved = largestGap(before.values, (await embedTexts({ ...model, normalize: false }, reference.texts)).values);
    expect(largestGap(before.values, after.values)).toBeLessThan(0.01 * moved);
    await gpu.dispose();
  },
  120_000,
);
