import { describe, expect, test } from '@jest/globals';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { Graph } from '../src/graph/graph.js';
import { createTrainer, embedTexts, exportOnnx, loadModel, readTensors, tripletLoss } from '../src/index.js';
import { weightShapes } from '../src/model/weights.js';
import { pack, packedEncoder } from '../src/run/packing.js';
import { createSession, toTensors } from '../src/run/session.js';
import { batchOf, device, folderOf, KINDS, largestGap, referenceOf } from './references.js';

describe.each(KINDS)('%s against PyTorch', (kind) => {
  const reference = referenceOf(kind);
  const loading = loadModel(folderOf(kind));

  test('token ids, with accents, emoji, Chinese and over-long text', async () => {
    const { tokenizer } = await loading;
    expect(reference.texts.map((text) => [...tokenizer.tokenize(text)])).toEqual(reference.ids);
    expect(reference.ids.at(-1)).toHaveLength(tokenizer.maxLength);
  });

  test('vectors, batched and alone', async () => {
    const model = await loading;
    expect(
      largestGap((await embedTexts(model, reference.texts, { device })).values, reference.vectors.flat()),
    ).toBeLessThan(1e-4);
    for (const [i, text] of reference.texts.entries()) {
      expect(largestGap((await embedTexts(model, [text])).values, reference.vectors[i])).toBeLessThan(1e-4);
    }
  });

  // VK_ICD_FILENAMES names a Vulkan driver, such as Chromium's SwiftShader. It is slow, so one architecture will do.
  const devices = process.env.VK_ICD_FILENAMES && kind === 'mpnet' ? ['cpu', 'webgpu'] : [device];
  test.each(devices)('the gradient of every tensor, on %s', async (device) => {
    const model = await loading;
    const g = new Graph();
    const names = Array.from(weightShapes(model.config), ([name, shape]) => g.parameter(name, shape));
    const gradients = g.gradients(tripletLoss(reference.margin)(g, packedEncoder(g, model.config)), names);
    for (const [i, name] of names.entries()) g.output(`d:${name}`, gradients[i]);
    const outputs = await (await createSession(g, { device })).run({
      ...pack(reference.texts.map(model.tokenizer.tokenize), model).feeds,
      ...toTensors([...model.weights, ...Object.entries(batchOf(reference).inputs)]),
    });
    const { tensors } = await readTensors(`${folderOf(kind)}/gradients.safetensors`);
    expect([...tensors.keys()].sort()).toEqual(names.toSorted());
    for (const [name, { data }] of tensors) {
      const error = Math.hypot(...data.map((value, i) => value - outputs[`d:${name}`].data[i]));
      expect([name, error <= 1e-6 + 1e-3 * Math.hypot(...data)]).toEqual([name, true]);
    }
  });

  test('losses over 20 steps of AdamW without dropout', async () => {
    const trainer = await createTrainer(await loading, reference.texts, tripletLoss(reference.margin), {
      dropout: false,
      device,
    });
    const losses = [];
    while (losses.length < 20) losses.push(await trainer.step(batchOf(reference), reference.rate));
    expect(largestGap(losses, reference.losses)).toBeLessThan(1e-3);
    expect(losses[19]).toBeLessThan(losses[0] - 0.3);
  });

  test.each([0, 1])('the same with the embeddings and %d layers frozen', async (frozenLayers) => {
    // Some of the texts fit into the cache, and the others are run at each step.
    const options = { dropout: false, frozenLayers, cacheBytes: 4000, device };
    const trainer = await createTrainer(await loading, reference.texts, tripletLoss(reference.margin), options);
    const losses = [];
    while (losses.length < 20) losses.push(await trainer.step(batchOf(reference), reference.rate));
    expect(largestGap(losses, reference.frozenLosses[frozenLayers])).toBeLessThan(1e-3);
    const { values } = await embedTexts(trainer.model((await trainer.state()).weights), reference.texts);
    expect(largestGap((await trainer.embed()).values, values)).toBeLessThan(1e-5);
    expect(largestGap((await trainer.embed({ texts: [2] })).values, values.subarray(32, 48))).toBeLessThan(1e-5);
  });

  test('the exported ONNX file, on a padded batch', async () => {
    const model = await loading;
    const rows = [0, 2, 5, 8];
    const width = model.tokenizer.maxLength;
    const padded = (cell) =>
      new Tensor(
        'int64',
        rows.flatMap((row) => Array.from({ length: width }, (_, i) => BigInt(cell(reference.ids[row][i])))),
        [rows.length, width],
      );
    const outputs = await (await InferenceSession.create(exportOnnx(model))).run({
      input_ids: padded((id) => id ?? model.config.pad_token_id),
      attention_mask: padded((id) => id !== undefined),
    });
    const expected = rows.flatMap((row) => reference.vectors[row]);
    expect(largestGap(outputs.sentence_embedding.data, expected)).toBeLessThan(1e-4);
    expect(outputs.last_hidden_state.dims).toEqual([rows.length, width, 16]);
  });
});
