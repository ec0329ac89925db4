import { selectPeople } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { explainFailure } from '../src/analysis/diagnose.js';
import { simulatePanel } from '../src/index.js';
import { selectCovariance } from '../src/model/covariance-selection.js';
import { graphOf } from '../src/model/graph.js';
import { analyse, edit } from './helpers.js';

const { panel } = simulatePanel({ people: 80, items: 5, temperatures: [0.3, 0.3, 0.3] });
const change = (which, answer) => edit(panel, (own, place) => (place.item === which ? answer(own, place) : own));

test.each([
  ['a constant item', change(1, () => 0), /same answer to "moral2" at wave "1".*Remove it/],
  [
    'an item that never changes',
    change(1, (_, { person }) => (person % 3) - 1),
    /"moral2" changes between the waves.*Remove it/,
  ],
  ['two identical items', change(3, (_, { sheet }) => sheet[0]), /"moral1" and "social4" are identical.*Remove one/],
  [
    'a reversed copy',
    change(3, (_, { sheet }) => -sheet[0]),
    /"moral1" and "social4" are identical, or one is the other reversed/,
  ],
  [
    'fewer people than items',
    selectPeople(panel, [0, 1, 2, 3]),
    /Only 4 people answered "moral1" at wave "1".*Add people/,
  ],
  [
    'an item not asked at a wave',
    change(2, (own, { wave }) => (wave === 1 ? Number.NaN : own)),
    /Only 0 people answered "moral3" at wave "2"/,
  ],
  [
    'a split ballot',
    edit(panel, (own, { person, item }) => (item === person % 2 ? Number.NaN : own)),
    /answered both "moral1" and "moral2"/,
  ],
  [
    'new ids at each wave',
    edit(panel, (own, { person, wave }) => (person % 3 === wave ? own : Number.NaN)),
    /both at wave "1" and at another.*same id/,
  ],
])('%s is refused with its name and a remedy', async (_, faulty, message) => {
  await expect(analyse(faulty)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('a fit that does not converge names an item', () => {
  const ring = graphOf(4, (from, to) => (to - from) % 2 === 1);
  const sample = new Float64Array(16).map((_, at) => (at % 5 ? 0.5 : 1));
  const names = { items: ['a', 'b', 'c', 'd'], waves: ['1'] };
  // No step is ever below a tolerance of zero.
  expect(() => explainFailure(names, () => selectCovariance(sample, 4, ring, 0))).toThrow(
    /did not converge, least of all for "[a-d]".*Remove it/,
  );
});

test.each([{ alpha: 0 }, { alpha: Number.NaN }, { resamples: 1e6 }, { missing: 'pairwise' }, { glasso: true }])(
  '%j is refused',
  async (options) => {
    await expect(analyse(panel, options)).rejects.toMatchObject({ name: 'InputError' });
  },
);

test('what the data cannot support is left out with its reason', async () => {
  const { change, feltDissonance, omitted, findings } = await analyse(panel);
  expect([change, feltDissonance]).toEqual([null, null]);
  expect(omitted.map(({ reason }) => reason).join()).toMatch(/no arms.*feltDissonance.*target.*turned off/);
  expect(findings.map(({ topic }) => topic)).toEqual(['network', 'lags', 'temperature']);
});

test('a target that cannot be fitted costs only its own check', async () => {
  const items = panel.items.map((item, importance) => ({ ...item, importance }));
  const { checks, omitted } = await analyse({
    ...panel,
    items,
    target: { name: 'safe', answers: new Float64Array(240) },
  });
  expect(checks.importance).toBeNull();
  expect(omitted.map(({ reason }) => reason).join()).toMatch(/same answer to "safe"/);
});

test('a small, coarse panel with gaps gives advice or finite numbers', async () => {
  const design = fc.record({
    people: fc.integer({ min: 3, max: 60 }),
    items: fc.integer({ min: 2, max: 5 }),
    temperatures: fc.array(fc.constantFrom(0.1, 0.5), { minLength: 1, maxLength: 3 }),
    levels: fc.constantFrom(2, 3, 7),
    mean: fc.constantFrom(0, 0.7),
    seed: fc.nat(),
  });
  let analysed = 0;
  await fc.assert(
    fc.asyncProperty(design, fc.constantFrom(0, 0.1, 0.3), async (options, gaps) => {
      const random = createRandom(options.seed);
      const arms = options.temperatures.length > 1 ? { control: 0, message: 0.3 } : undefined;
      const small = edit(simulatePanel({ ...options, arms }).panel, (own) =>
        random.uniform() < gaps ? Number.NaN : own,
      );
      const groups = { name: 'half', values: small.people.map((_, person) => 'ab'[person % 2]) };
      const result = await analyse({ ...small, groups }, { resamples: 8 }).catch((error) =>
        expect(error.name).toBe('InputError'),
      );
      if (result) analysed++;
      JSON.stringify(result, (key, value) => {
        if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
        return value;
      });
    }),
    { seed: 1, numRuns: 24 },
  );
  expect(analysed).toBeGreaterThan(10);
});
