// Writes the simulated panel in examples/. Run `npm run format` afterwards.
import { panelAnswers } from '@beliefspace/core';
import { type Study, writeFileAtomic } from '@beliefspace/data';
import { networkEnergy } from '@beliefspace/dissonance';
import { simulatePanel } from '@beliefspace/network';
import { createRandom } from '@beliefspace/stats';
import { panelCsv, studyOf } from './panel-files.js';

const NAMES = [
  'natural',
  'fair',
  'harmless',
  'approved',
  'free_choice',
  'tradition',
  'doctors',
  'scientists',
  'family',
  'public',
];
const IMPORTANCE = [5.6, 4.1, 6.2, 4.9, 3.8, 3.2, 5.8, 5.5, 4.6, 3.4];

const simulated = simulatePanel({
  people: 360,
  temperatures: [0.32, 0.26, 0.24, 0.24],
  arms: { control: 0, facts: 0.05, scientists: 0.08 },
  dissonance: { steps: 5, temperature: 0.1 },
  dropOut: 0.1,
});
const panel = { ...simulated.panel, items: simulated.panel.items.map((item, i) => ({ ...item, name: NAMES[i] })) };
const random = createRandom(2);
const answers = panelAnswers(panel);
const sheet = (person: number, wave: number): Float64Array =>
  answers.subarray((4 * person + wave) * 10, (4 * person + wave + 1) * 10);
const rating = (value: number): number => Math.min(7, Math.max(1, Math.round(value + 0.8 * random.normal())));
const moods = panel.people.map(() => random.normal());
const ages = panel.people.map(() => 18 + random.integer(60));
const ease = (person: number, wave: number): number =>
  rating(4 + moods[person] - networkEnergy(simulated.couplings, sheet(person, wave)));

const extra = {
  safe: (person: number, wave: number) =>
    rating(4 + sheet(person, wave).reduce((total, belief, i) => total + belief * 0.25 * (IMPORTANCE[i] - 3), 0)),
  at_ease: ease,
  unbothered: ease,
  comfortable: ease,
  age: (person: number) => ages[person],
  region: (person: number) => (person % 2 ? 'north' : 'south'),
};
const base = studyOf(panel);
const study: Study = {
  ...base,
  items: Object.fromEntries(NAMES.map((name, i) => [name, { ...base.items[name], importance: IMPORTANCE[i] }])),
  target: { name: 'safe', range: [1, 7] },
  covariates: ['age', 'region'],
  feltDissonance: 'mean(8 - at_ease, 8 - unbothered, 8 - comfortable)',
};
await writeFileAtomic('examples/simulated-panel.csv', panelCsv(panel, extra));
const json = JSON.stringify(study, null, 2).replace(/\{[^{}]*\}/g, (object) => object.replace(/\s+/g, ' '));
await writeFileAtomic('examples/simulated-panel.study.json', `${json}\n`);
