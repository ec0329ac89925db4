import { deserialize, serialize } from 'node:v8';
import { createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { countBlocks, resampleBlock, simulatePanel } from '../src/index.js';
import { testResampled } from '../src/resampling/intervals.js';
import { analyse, edit } from './helpers.js';

const two = [0.25, 0.25];
const resample = (options, more) =>
  analyse(simulatePanel({ people: 600, items: 6, ...options }).panel, { resamples: 99, stability: false, ...more });
const verdicts = ({ findings }) => Object.fromEntries(findings.map(({ topic, verdict }) => [topic, verdict]));

test('intervals and p-values are the order statistics of the errors', () => {
  const errors = Float64Array.from({ length: 99 }, (_, i) => (i % 2 ? i + 1 : -i - 1));
  const [near, far] = [90, 1000].map((estimate) => testResampled(estimate, errors));
  expect(near).toEqual({ estimate: 90, lower: -5, upper: 185, p: 0.11 });
  expect(far.p).toBe(0.01);
});

test('blocks depend only on the plan and their number', async () => {
  const options = { people: 120, temperatures: two, dropOut: 0.2, arms: { control: 0, message: 0.1 } };
  const runBlocks = async (plan) => {
    const backwards = Array.from({ length: countBlocks(plan) }, (_, k) =>
      resampleBlock(deserialize(serialize(plan)), countBlocks(plan) - 1 - k),
    );
    return JSON.parse(JSON.stringify(backwards.reverse()));
  };
  const settings = { resamples: 25, stability: true };
  const inTurn = await resample(options, settings);
  expect(await resample(options, { ...settings, runBlocks })).toEqual(inTurn);
  expect((await resample(options, { ...settings, seed: 2 })).resampling).not.toEqual(inTurn.resampling);
});

test("uneven spacing fools the paper's temperature and not the test", async () => {
  const result = await resample({ days: [0, 20, 20.01, 30] });
  expect(result.specifications[result.best].constraints).toBe('couplings+means');
  expect(result.temperatureChange.p).toBeGreaterThan(0.05);
});

test("a fall between two waves is found, where the paper's temperatures are equal", async () => {
  const { specifications, temperatureChange } = await resample({ temperatures: [0.25, 0.1875] });
  expect(specifications[2].temperatures[0]).toBeCloseTo(specifications[2].temperatures[1], 9);
  expect(temperatureChange.p).toBeLessThan(0.001);
  expect(temperatureChange.ratios[0].upper).toBeLessThan(0.95);
});

test("a shift of whole arms on a coarse scale fools the paper's energy tests and not the null", async () => {
  const result = await resample({ people: 1500, temperatures: two, levels: 3, mean: 0.5, arms: { a: 0.15, b: 0.25 } });
  expect(Math.max(result.change.correlation.reml.p, result.change.drop.reml.p)).toBeLessThan(0.001);
  expect(verdicts(result)).toMatchObject({ energyPredictsChange: 'not found', energyFalls: 'not found' });
  for (const { excess } of Object.values(result.resampling.energyEffects)) expect(excess.p).toBeGreaterThan(0.05);
});

test('dissonance planted by Equation 2 is found, and not in the control arm', async () => {
  const result = await resample({
    people: 3000,
    temperatures: two,
    arms: { control: 0, message: 0 },
    dissonance: { steps: 3, temperature: 0.05 },
  });
  expect(verdicts(result)).toMatchObject({ energyPredictsChange: 'found', energyFalls: 'found' });
  expect(result.resampling.energyEffects.falls.overControl.lower).toBeGreaterThan(0.2);
});

test('groups differ by a coupling, and not by their means or spreads', async () => {
  const { panel } = simulatePanel({ people: 1200, items: 5, temperatures: [0.25], levels: Infinity });
  const groups = { name: 'half', values: panel.people.map((_, person) => 'ab'[person % 2]) };
  const compare = async (change) => {
    const edited = edit(panel, (own, place) => (place.person % 2 ? change(own, place) : own));
    return (await analyse({ ...edited, groups }, { resamples: 99 })).groupComparison;
  };
  expect((await compare((own) => 0.5 * own + 0.3)).structure.p).toBeGreaterThan(0.05);
  const { structure, edges } = await compare((own, { item, sheet }) => (item === 4 ? own - 0.6 * sheet[0] : own));
  expect(structure.p).toBeLessThan(0.001);
  expect(edges.find(({ from, to }) => from === 0 && to === 4).adjustedP).toBeLessThan(0.001);
});

test('centrality is stable in a large sample, and not in noise', async () => {
  const { panel } = simulatePanel({ people: 1500, temperatures: [0.3, 0.3, 0.3], density: 0.1 });
  const strength = async (own) => (await analyse(own, { resamples: 36 })).resampling.stability[0].coefficient;
  expect(await strength(panel)).toBeGreaterThanOrEqual(0.5);
  const random = createRandom(1);
  expect(await strength(edit(panel, () => random.uniform()))).toBeLessThan(0.25);
});

test('failed resamples are counted and told', async () => {
  const warnings = [];
  const { resampling } = await resample(
    { people: 11, temperatures: [0.3], levels: Infinity },
    { glasso: true, onWarning: (text) => warnings.push(text) },
  );
  expect(resampling.failed).toBeGreaterThan(10);
  expect(warnings).toEqual([expect.stringContaining(`${resampling.failed} of 99`)]);
});
