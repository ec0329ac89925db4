import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { assignFolds, createVectors, splitVotes, stanceOf, statementOf, voteColumns } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { loadModel, readTensors, writeTensors } from '@beliefspace/encoder';
import { leanings, predictHeldOut, splitForValidation, teachablePredictor } from '@beliefspace/prediction';
import { auc } from '@beliefspace/stats';
import { afterAll, expect, test } from '@jest/globals';
import { embedBeliefs, fineTune } from '../src/index.js';
import { factors } from '../src/recipes/factors.js';
import { paper } from '../src/recipes/paper.js';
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
  expect(resumed.model.weights).toEqual(whole.model.weights);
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
  const tuned = await fineTune(model, train);
  const [before, after] = [tuned.untuned, await embedBeliefs(tuned.model, train)].map((vectors) => {
    const heldOut = predictHeldOut(train, unseen, vectors);
    return auc(heldOut.stance, leanings(heldOut));
  });
  expect(after).toBeGreaterThan(before + 0.15);
}, 400_000);

test('recipe paper keeps the validation statements back until they are scored, and then teaches them', () => {
  const split = splitForValidation(votes);
  const plan = paper(split, undefined, { largestBatch: 32 });
  const validation = new Set(voteColumns(split.validation).statement);
  const taught = (from, to) =>
    new Set(Array.from({ length: to - from + 1 }, (_, i) => [...plan.batch(from + i).texts].map(statementOf)).flat());
  const { validateAt } = plan.outcome;
  expect([...taught(1, validateAt)].filter((statement) => validation.has(statement))).toEqual([]);
  expect(taught(validateAt + 1, plan.steps).size).toBe(30);
});

test('the default recipe teaches every statement, and an opposite with its stances swapped', () => {
  const statements = votes.statements.map(({ id }) => ({ id, text: `Road ${id} should close.` }));
  const untuned = createVectors(60, 16);
  untuned.values.set(untuned.values.map((_, at) => Math.sin(at * at)));
  const plan = factors(splitForValidation({ ...votes, statements }), untuned, { largestBatch: 32, layers: 2 });
  const teacher = teachablePredictor(plan.outcome.predictor);
  const seen = new Set();
  for (let step = 1; step <= plan.steps; step++) {
    const { texts, inputs } = plan.batch(step);
    for (const [row, belief] of texts.entries()) {
      const [, id, not] = plan.statements[statementOf(belief)].match(/Road (\S+) should( not)?/);
      const place = teacher.statements[statements.findIndex((each) => each.id === id)];
      const target = stanceOf(belief) > 0 !== Boolean(not) ? place.agree : place.disagree;
      expect(inputs.targets.data[16 * row]).toBe(target[0]);
      seen.add(`${id}${not ?? ''}`);
    }
  }
  expect(seen.size).toBe(60);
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
