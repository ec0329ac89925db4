import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { assignFolds, splitVotes, voteColumns } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { loadModel, readTensors, writeTensors } from '@beliefspace/encoder';
import { leanings, predictHeldOut } from '@beliefspace/prediction';
import { auc } from '@beliefspace/stats';
import { afterAll, expect, test } from '@jest/globals';
import { fineTune, runPlan } from '../src/index.js';
import { rateShare } from '../src/schedule.js';

const scratch = mkdtempSync(join(tmpdir(), 'training-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const base = await loadModel(fileURLToPath(new URL('../../encoder/test/fixtures/bert', import.meta.url)));
const { votes } = simulateVoters({ people: 60, statements: 30, votes: 600 });
const template = { agree: 'Yes {}', disagree: 'No {}' };

test.each(['factors', 'paper'])('recipe %s resumes to the very same result', async (recipe) => {
  const options = { recipe, template, epochs: 3, threads: 1 };
  const whole = await fineTune(base, votes, options);
  const checkpoint = join(scratch, recipe);
  const controller = new AbortController();
  const stopAtFive = ({ stage, done }) => stage === 'Fine-tuning' && done === 5 && controller.abort();
  await expect(
    fineTune(base, votes, { ...options, checkpoint, signal: controller.signal, onProgress: stopAtFive }),
  ).rejects.toMatchObject({ name: 'AbortError' });
  expect(existsSync(checkpoint)).toBe(true);

  await expect(fineTune(base, votes, { ...options, checkpoint, seed: 2 })).rejects.toThrow(/other votes or settings/);
  const steps = [];
  const onProgress = ({ stage, done }) => stage === 'Fine-tuning' && steps.push(done);
  const resumed = await fineTune(base, votes, { ...options, checkpoint, onProgress });
  expect(steps[0]).toBe(6);
  expect(resumed.beliefs).toEqual(whole.beliefs);
  expect(resumed.stanceModel).toEqual(whole.stanceModel);
  expect(whole.beliefs).not.toEqual(whole.untuned);
  const trained = new Set(voteColumns(whole.split.train).statement);
  expect(voteColumns(whole.split.validation).statement.some((statement) => trained.has(statement))).toBe(false);
});

test("an earlier release's checkpoint of the same run is not resumed", async () => {
  const options = { template, epochs: 2, threads: 1, checkpoint: join(scratch, 'earlier') };
  const controller = new AbortController();
  const onProgress = ({ stage }) => stage === 'Fine-tuning' && controller.abort();
  await expect(fineTune(base, votes, { ...options, signal: controller.signal, onProgress })).rejects.toBeDefined();
  const { tensors, metadata } = await readTensors(options.checkpoint);
  await writeTensors(options.checkpoint, tensors, { ...metadata, formatVersion: '1', key: 'another plan' });
  const warnings = [];
  await fineTune(base, votes, { ...options, onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringMatching(/starts again/)]);
});

test('fine-tuning MiniLM teaches it the ideology behind unseen simulated statements', async () => {
  const model = await loadModel('sentence-transformers/all-MiniLM-L6-v2');
  const all = simulateVoters({ people: 200, statements: 90, seed: 3 }).votes;
  const { train, test: unseen } = splitVotes(all, assignFolds(all, 5, 1), 0);
  const { untuned, beliefs } = await fineTune(model, train);
  const [before, after] = [untuned, beliefs].map((vectors) => {
    const heldOut = predictHeldOut(train, unseen, vectors);
    return auc(heldOut.stance, leanings(heldOut));
  });
  expect(after).toBeGreaterThan(before + 0.15);
}, 400_000);

test('training stops two epochs after its best, and keeps that one', async () => {
  let steps = 0;
  const trainer = { step: async () => ++steps, state: async () => ({ steps, weights: `after ${steps}` }) };
  const losses = [3, 1, 2, 2, 0];
  const plan = { learningRate: 1, epochs: Array(9).fill(Array(30).fill(() => ({}))) };
  const { weights, history } = await runPlan(trainer, plan, { validate: async () => losses.shift() });
  expect(history.map(({ epoch }) => epoch)).toEqual([2, 3, 4, 5]);
  expect(weights).toBe('after 90');
});

test('the rate warms up over a tenth of the steps, then falls', () => {
  expect([1, 2, 3, 20].map((step) => rateShare(step, 20))).toEqual([0.5, 1, 18 / 19, 1 / 19]);
  expect(rateShare(1, 1)).toBe(1);
});

test('settings out of range are refused', async () => {
  for (const options of [{ recipe: 'best' }, { epochs: 0 }, { learningRate: -1 }, { batchSize: 1e6 }]) {
    await expect(fineTune(base, votes, options)).rejects.toMatchObject({ name: 'InputError' });
  }
});
