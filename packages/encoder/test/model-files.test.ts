import { cpSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import {
  embedTexts,
  loadEmbedder,
  loadModel,
  readTensors,
  saveModel,
  tripletInputs,
  writeTensors,
} from '../src/index.js';
import { exportWithExternalData } from '../src/run/export.js';
import { folderOf, largestGap, referenceOf } from './references.js';

const scratch = mkdtempSync(join(tmpdir(), 'encoder-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function copyOfBert(name, config = {}) {
  const folder = join(scratch, name);
  cpSync(folderOf('bert'), folder, { recursive: true });
  const path = join(folder, 'config.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...config }));
  return folder;
}

const refusal = (pattern) => ({ name: 'InputError', message: expect.stringMatching(pattern) });

describe('folders', () => {
  test('a saved model keeps its pooling, normalisation and vectors', async () => {
    const model = { ...(await loadModel(folderOf('mpnet'))), pooling: 'cls', normalize: true };
    await saveModel(model, join(scratch, 'saved'));
    const again = await loadModel(join(scratch, 'saved'));
    const [before, after] = await Promise.all([model, again].map((each) => embedTexts(each, ['More parks'])));
    expect(after).toEqual(before);
    expect(Math.hypot(...after.values)).toBeCloseTo(1, 5);
  });

  test('a model too large for one ONNX file gives the same vectors from two', async () => {
    const folder = copyOfBert('two-files');
    const { graph, data } = exportWithExternalData(await loadModel(folder), 'model.onnx_data');
    rmSync(join(folder, 'model.safetensors'));
    writeFileSync(join(folder, 'model.onnx'), graph);
    writeFileSync(join(folder, 'model.onnx_data'), Buffer.concat(data));
    const { texts, vectors } = referenceOf('bert');
    expect(largestGap((await (await loadEmbedder(folder)).embed(texts)).values, vectors.flat())).toBeLessThan(1e-4);
  });

  test('a checkpoint with a task head and old tensor names reads the same', async () => {
    const folder = copyOfBert('old-names');
    const { tensors } = await readTensors(join(folder, 'model.safetensors'));
    const old = (name) =>
      `bert.${name.replace('LayerNorm.weight', 'LayerNorm.gamma').replace('LayerNorm.bias', 'LayerNorm.beta')}`;
    await writeTensors(join(folder, 'model.safetensors'), new Map([...tensors].map(([name, w]) => [old(name), w])), {});
    const { texts, vectors } = referenceOf('bert');
    expect(largestGap((await embedTexts(await loadModel(folder), texts)).values, vectors.flat())).toBeLessThan(1e-4);
  });

  test.each([
    ['F16', [0x3c00, 0xc100, 0x0001], [1, -2.5, 2 ** -24]],
    ['BF16', [0x3f80, 0xc020, 0x3e20], [1, -2.5, 0.15625]],
  ])('%s tensors become float32', async (dtype, bits, values) => {
    const header = Buffer.from(JSON.stringify({ x: { dtype, shape: [3], data_offsets: [0, 6] } }));
    const parts = [BigUint64Array.of(BigInt(header.length)).buffer, header, Uint16Array.from(bits).buffer];
    writeFileSync(join(scratch, dtype), Buffer.concat(parts.map((part) => Buffer.from(part))));
    expect([...(await readTensors(join(scratch, dtype))).tensors.get('x').data]).toEqual(values);
  });

  test('each fault gives one clear message', async () => {
    await expect(loadModel('./no/such/folder')).rejects.toMatchObject(refusal(/There is no folder/));
    await expect(loadModel(scratch)).rejects.toMatchObject(refusal(/has no config\.json/));
    await expect(loadModel(copyOfBert('gpt', { model_type: 'gpt2' }))).rejects.toMatchObject(
      refusal(/unsupported architecture.*"gpt2"/),
    );
    await expect(loadModel(copyOfBert('deep', { num_hidden_layers: 3 }))).rejects.toMatchObject(
      refusal(/lacks encoder\.layer\.2/),
    );
    const cut = copyOfBert('cut');
    truncateSync(join(cut, 'model.safetensors'), 9000);
    await expect(loadModel(cut)).rejects.toMatchObject(refusal(/ends too early/));
  });
});

test('arguments of the wrong shape are refused', async () => {
  const model = await loadModel(folderOf('bert'));
  await expect(embedTexts(model, 'More parks')).rejects.toMatchObject(refusal(/array of strings/));
  await expect(embedTexts(model, ['More parks', null])).rejects.toMatchObject(refusal(/index 1/));
  await expect(embedTexts(folderOf('bert'), [])).rejects.toMatchObject(refusal(/loadModel/));
  await expect(embedTexts(model, [], { threads: 0 })).rejects.toMatchObject(refusal(/`threads`/));
  const tensors = new Map([['x', { shape: [2, 2], data: new Float32Array(3) }]]);
  await expect(writeTensors(join(scratch, 'x'), tensors, {})).rejects.toMatchObject(refusal(/3 values/));
  const [one, two] = [Int32Array.of(0), Int32Array.of(1, 2)];
  expect(() => tripletInputs({ anchor: one, positive: two, negative: one })).toThrow(/as many/);
});
