import { panelAnswers } from '@beliefspace/core';
import { nearestLevel } from '@beliefspace/dissonance';
import { createRandom, mean, welchTest } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { simulatePanel } from '../src/index.js';
import { analyse, edit } from './helpers.js';

const two = [0.25, 0.25];
const kept = ({ network }) => network.edges.filter(({ coupling }) => coupling !== 0);
const textOf = ({ findings }, topic) => findings.find((finding) => finding.topic === topic).text;

test("noise keeps about alpha of its couplings, and many more by the paper's method", async () => {
  const { panel } = simulatePanel({
    items: 20,
    temperatures: two,
    couplings: new Float64Array(400),
    unequalNoise: 0.4,
  });
  const result = await analyse(panel);
  expect(kept(result).length).toBeLessThan(6);
  expect(result.network.edges.filter(({ paper }) => paper.coupling !== 0).length).toBeGreaterThan(15);
  expect(result.findings[0].verdict).toBe('not found');
});

test('with people barely outnumbering items, strong couplings are found and few false ones', async () => {
  const chain = new Float64Array(900).map((_, at) => (Math.abs((at % 30) - Math.floor(at / 30)) === 1 ? 0.45 : 0));
  const { panel } = simulatePanel({ people: 36, items: 30, temperatures: [0.25], couplings: chain, personSpread: 0 });
  const found = kept(await analyse(panel));
  expect(found.filter(({ from, to }) => to > from + 1).length).toBeLessThan(9);
  expect(found.filter(({ from, to }) => to === from + 1).length).toBeGreaterThan(5);
});

test('answers that move towards an end of the scale are no cooling, and a cooling there is still found', async () => {
  const crowded = async (temperatures) => {
    const { panel } = simulatePanel({ people: 900, items: 6, temperatures, levels: Infinity, unequalNoise: 0.3 });
    const items = panel.items.map((item) => ({ ...item, range: [1, 5], levels: 5 }));
    return analyse({ ...edit(panel, (own, { wave }) => nearestLevel(own + 0.3 + 0.3 * wave, 5)), items });
  };
  const {
    ratios: [same],
    p,
  } = (await crowded(two)).temperatureChange;
  expect([same.lower < 1, same.upper > 1, p > 0.05]).toEqual([true, true, true]);
  expect((await crowded([0.25, 0.1875])).temperatureChange.ratios[0].upper).toBeLessThan(0.97);
});

test('the ratio of temperatures is the true one', async () => {
  const { panel } = simulatePanel({
    people: 3000,
    items: 4,
    temperatures: [0.4, 0.3],
    personSpread: 0,
    mean: 0.4,
    levels: 5,
    dropOut: 0.3,
  });
  expect((await analyse(panel)).temperatureChange.ratios[0].estimate).toBeCloseTo(0.75, 1.4);
});

test('under split ballots, each group keeps its own coupling', async () => {
  const [none, some] = [0, 0.4].map((coupling) => {
    const couplings = new Float64Array(36).map((_, at) => (at === 1 || at === 6 ? coupling : 0));
    return simulatePanel({ people: 6000, items: 6, temperatures: [0.25], couplings, personSpread: 0, levels: Infinity })
      .panel;
  });
  const theirs = panelAnswers(some);
  const panel = edit(none, (own, { person, item }) =>
    item % 3 === person % 3 ? Number.NaN : person % 2 ? theirs[6 * person + item] : own,
  );
  const groups = { name: 'party', values: panel.people.map((_, person) => 'ab'[person % 2]) };
  const {
    edges,
    groups: [a, b],
  } = (await analyse({ ...panel, groups })).groupComparison;
  expect([a.couplings[0][1], b.couplings[0][1]]).toEqual([expect.closeTo(0, 0.8), expect.closeTo(0.4, 0.8)]);
  expect([edges[0].lower < -0.4, edges[0].upper > -0.4, edges[0].adjustedP < 0.01]).toEqual([true, true, true]);
});

test('a comparison on a panel says whose label counts, and how many changed it', async () => {
  const { panel } = simulatePanel({ people: 100, items: 3, temperatures: two });
  const groups = {
    name: 'party',
    values: panel.people.map((_, at) => 'ab'[at % 2]),
    changed: panel.people.map((_, at) => at < 17),
  };
  expect(textOf(await analyse({ ...panel, groups }), 'groups')).toMatch(/party at wave 1.*17 people changed/);
});

const { panel: survey } = simulatePanel({ people: 200, items: 6, temperatures: [0.3] });
const random = createRandom(1);
const withGaps = edit(survey, (own) => (random.uniform() < 0.3 ? Number.NaN : own));
const meanOf = (sheet) => mean([...sheet.subarray(0, 5)].filter((answer) => !Number.isNaN(answer)));

test.each([
  ['a mean', survey, (sheet) => meanOf(sheet)],
  ['a mean rounded to the scale', survey, (sheet) => nearestLevel(meanOf(sheet), 7)],
  ['a mean of what was answered', withGaps, (sheet) => meanOf(sheet)],
  ['a weighted score', survey, (sheet) => 0.5 * sheet[0] - 0.3 * sheet[1] + 0.2 * sheet[4] + 0.01 * random.normal()],
  ['a nearly constant item', survey, (_, person) => (person < 2 ? 1 : -1)],
])('%s is left out by name', async (_, panel, answer) => {
  const warnings = [];
  const edited = edit(panel, (own, { item, sheet, person }) => (item === 5 ? answer(sheet, person) : own));
  const { items, droppedItems } = await analyse(edited, { onWarning: (text) => warnings.push(text) });
  expect([items.length, droppedItems.map(({ item }) => item)]).toEqual([5, ['social6']]);
  expect(warnings).toEqual([expect.stringMatching(/^"social6" is left out/)]);
});

test('the items of a tight scale all stay', async () => {
  const { panel } = simulatePanel({ people: 200, items: 8, temperatures: [0.12], personSpread: 0, levels: Infinity });
  const levels = panel.people.map(() => 0.5 * random.normal());
  const scale = edit(panel, (own, { person }) => nearestLevel(own + levels[person], 5));
  const items = panel.items.map((item) => ({ ...item, range: [1, 5], levels: 5 }));
  expect((await analyse({ ...scale, items })).droppedItems).toEqual([]);
});

test("an arm's effect is Welch's test of its change against the control's, also where an item runs against the rest", async () => {
  const { panel } = simulatePanel({
    people: 400,
    items: 5,
    temperatures: two,
    personSpread: 0.4,
    arms: { control: 0, message: 0.15 },
  });
  const answers = panelAnswers(panel);
  const changes = panel.people.map((_, person) =>
    mean([0, 1, 2].map((item) => answers[10 * person + 5 + item] - answers[10 * person + item])),
  );
  const [control, message] = [0, 1].map((arm) => changes.filter((_, person) => person % 2 === arm));
  const { estimate, p } = welchTest(message, control);
  const items = panel.items.map((item, at) => (at === 1 ? { ...item, text: 'Vaccines do harm' } : item));
  const result = await analyse({ ...edit(panel, (own, { item }) => (item === 1 ? -own : own)), items });
  expect(result.contraryItems).toEqual([1]);
  expect(result.armEffects.arms).toMatchObject([
    { arm: 'message', estimate: expect.closeTo(estimate, 9), p: expect.closeTo(p, 9) },
  ]);
  expect(textOf(result, 'arms')).toMatch(/“control” \(200 people\).*“Vaccines do harm”/);
});

test('feeling strongly about extreme views is no felt dissonance, and feeling energy is', async () => {
  const { panel } = simulatePanel({ people: 600, items: 6, temperatures: [0.25], personSpread: 0.4 });
  const answers = panelAnswers(panel);
  const feeling = async (score) => {
    const scores = Float64Array.from(panel.people, (_, person) => score(person) + 0.5 * random.normal());
    return analyse({ ...panel, feltDissonance: { scores, terms: [] } });
  };
  const calm = await feeling((person) => -Math.hypot(...answers.subarray(6 * person, 6 * person + 6)));
  expect(calm.feltDissonance.waves[0].overall.r).toBeGreaterThan(0.3);
  expect(calm.network.feltDissonance[0].p).toBeGreaterThan(0.05);
  const uneasy = await feeling((person) => calm.network.energies[person][0]);
  expect(uneasy.findings.find(({ topic }) => topic === 'feltDissonance').verdict).toBe('found');
});
