import { readFileSync } from 'node:fs';
import { createPanel, panelAnswers } from '@beliefspace/core';
import { estimateNetwork, simulatePanel } from '@beliefspace/network';
import { expect, test } from '@jest/globals';
import { networkReport } from '../src/index.js';

const open = (result) => {
  const files = networkReport(result);
  const text = files[0].content.replace(/<script[\s\S]*?<\/script>|href="data:[^"]*"/g, '');
  expect(text).not.toMatch(/NaN|undefined/);
  return { text, figure: (name) => files.find((file) => file.name === `figures/${name}.svg`)?.content };
};

test('a result of the first release still gives its report, without methods that it did not use', () => {
  const stored = JSON.parse(readFileSync(new URL('fixtures/network-v1.json', import.meta.url), 'utf8'));
  const { text, figure } = open(stored);
  for (const name of ['network', 'coupling-intervals', 'temperature-ratios', 'network-group-2'])
    expect(figure(name)).toContain('<svg');
  expect(text).not.toMatch(/latent|Predictability|multiplier/);
});

test('an Ising report marks what differs in the groups that it concerns, and leaves out the Gaussian fit', async () => {
  const couplings = Float64Array.of(0, 0.7, 0, 0.7, 0, 0, 0, 0, 0);
  const { panel } = simulatePanel({
    people: 450,
    items: 3,
    levels: 2,
    temperatures: [0.3],
    personSpread: 0,
    couplings,
  });
  const answers = panelAnswers(panel).map((answer, at) => (at % 9 === 6 ? -answer : answer));
  const groups = { name: 'region', values: panel.people.map((_, person) => 'abc'[person % 3]) };
  const { text, figure } = open(await estimateNetwork(createPanel({ ...panel, groups }, answers), { resamples: 0 }));
  expect(figure('network')).toContain('Predictability');
  expect(figure('network-group-3')).toContain('Clearly differs');
  expect(text).toMatch(/a from c and b from c[\s\S]*Log odds ratios[\s\S]*logistic lasso of each item/);
  expect(text).not.toMatch(/Partial correlations|Model fit|EBICglasso/);
});
