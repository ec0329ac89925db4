import { estimateNetwork, simulatePanel } from '@beliefspace/network';
import { expect, test } from '@jest/globals';
import { describeMethods } from '../src/network/methods.js';

async function methodsOf(waves, options = {}, design = () => ({})) {
  const { panel } = simulatePanel({ people: 120, items: 3, temperatures: Array(waves).fill(0.25) });
  const result = await estimateNetwork({ ...panel, ...design(panel) }, { resamples: 0, ...options });
  return describeMethods(result).paragraphs.join(' ');
}

test('the methods name what was run, and nothing else', async () => {
  const groups = ({ people }) => ({ groups: { name: 'party', values: people.map((_, at) => 'ab'[at % 2]) } });
  const lasso = await methodsOf(1, { glasso: true }, groups);
  expect(lasso).toMatch(/graphical lasso.*group/s);
  expect(lasso).not.toMatch(/\bpruned|0\.01\b|Temperature|Missing/);
  expect(await methodsOf(2)).toMatch(/people’s changes.*latent scale/s);
  expect(await methodsOf(2)).not.toMatch(/lasso|autoregressive|group/);
  expect(await methodsOf(3)).toMatch(/vector-autoregressive/);
});
