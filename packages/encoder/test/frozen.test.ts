import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { loadEmbedder, loadInferenceModel } from '../src/index.js';
import { device, folderOf, KINDS, largestGap, referenceOf } from './references.js';

const scratch = mkdtempSync(join(tmpdir(), 'frozen-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function copyWith(kind, files) {
  const folder = mkdtempSync(join(scratch, kind));
  cpSync(folderOf(kind), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), JSON.stringify(content));
  }
  return folder;
}

const flat = (inferences) => inferences.flatMap((each) => [each.entailment, each.neutral, each.contradiction]);

describe.each(['bert-nli', 'roberta-nli', 'deberta-nli', 'electra-nli'])('%s against PyTorch', (kind) => {
  const { pairs, ids, chances, texts, middle, final } = referenceOf(kind);

  test('token ids of pairs, and the chance of each label', async () => {
    const model = await loadInferenceModel(folderOf(kind), { device });
    expect(pairs.map((pair) => [...model.tokenizer.tokenizePair(...pair).ids])).toEqual(ids);
    expect(largestGap(flat(await model.classify(pairs)), flat(chances))).toBeLessThan(1e-4);
    expect(await model.classify([])).toEqual([]);
    await expect(model.classify(['a', 'b'])).rejects.toThrow(/premise, hypothesis/);
  });

  if (kind === 'electra-nli') return;

  test('the means of the middle and of the last layer', async () => {
    const layers = await (await loadEmbedder(folderOf(kind), { device })).embedLayers(texts);
    expect(largestGap(layers.middle.values, middle.flat())).toBeLessThan(1e-4);
    expect(largestGap(layers.final.values, final.flat())).toBeLessThan(1e-4);
  });

  test('in 8 bits a vector is near the exact one, and the same in any batch', async () => {
    const embedder = await loadEmbedder(folderOf(kind), { quantized: true });
    const { values } = await embedder.embed(texts);
    expect(largestGap(values, final.flat())).toBeLessThan(0.1);
    expect(largestGap(values, final.flat())).toBeGreaterThan(1e-4);
    expect(largestGap((await embedder.embed([texts[0]])).values, values.subarray(0, 16))).toBeLessThan(1e-5);
  });
});

test.each(KINDS)('%s gives the vectors of sentence-transformers from its mapped file', async (kind) => {
  const { texts, vectors } = referenceOf(kind);
  const embedder = await loadEmbedder(folderOf(kind), { device });
  expect(largestGap((await embedder.embed(texts)).values, vectors.flat())).toBeLessThan(1e-4);
  expect(await embedder.embedLayers([])).toMatchObject({ final: { count: 0, dimensions: 16 }, middle: { count: 0 } });
});

const llama = referenceOf('llama');

test.each(llama.cases)('an ONNX file with external data: $title', async ({ files, promptName, vectors }) => {
  const { final, middle } = await (await loadEmbedder(copyWith('llama', files), { promptName, device })).embedLayers(
    llama.texts,
  );
  expect(largestGap(final.values, vectors.flat())).toBeLessThan(1e-4);
  expect(middle).toBeUndefined();
});

test('a model that cannot do the job is refused with the cause', async () => {
  await expect(loadInferenceModel(folderOf('bert'))).rejects.toThrow(/no inference model/);
  await expect(loadEmbedder(folderOf('electra-nli'))).rejects.toThrow(/has no output/);
  await expect(loadEmbedder(folderOf('llama'), { promptName: 'query' })).rejects.toThrow(/no prompt "query"/);
  const unknown = copyWith('bert', { 'config.json': { model_type: 'gpt2' } });
  await expect(loadEmbedder(unknown)).rejects.toThrow(/no onnx\/model\.onnx.*gpt2/);
});
