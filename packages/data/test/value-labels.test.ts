import { panelAnswers } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fileKind, readPanel, readTable } from '../src/index.js';
import { answers, file, fixture, listItems, recorded, refused } from './scratch.js';
import { sav } from './writers.js';

const FIVE = [
  'Strongly disagree',
  'Somewhat disagree',
  'Neither agree nor disagree',
  'Somewhat agree',
  'Strongly agree',
];
const from1 = (labels) => Object.fromEntries(labels.map((label, i) => [i + 1, label]));
const read = (variables, options?) => readPanel(file('survey.sav', sav(variables)), options);
const [bus, rent] = [1, 2].map((seed) => answers(1, 5, seed));
const study = { items: { bus: { range: [1, 5] }, rent: { range: [1, 5] } } };

test('two or three declared missing codes are missing', async () => {
  const labels = { 1: 'Agree', 2: 'Disagree' };
  const values = answers(1, 2, 1, 37);
  const path = file(
    'survey.sav',
    sav({
      q1: { values: [...values, 98, 99, 1], labels, missing: [98, 99] },
      q2: { values: [...values, 97, 98, 99], labels, missing: [97, 98, 99] },
    }),
  );
  const result = await readPanel(path);
  expect([await fileKind(path), result.panel.people.length]).toEqual(['panel', 40]);
  expect(result.describeColumns().map(({ missingAnswers }) => missingAnswers)).toEqual([2, 3]);
});

test.each([
  [6, from1([...FIVE, 'Not sure'])],
  [6, from1([...FIVE, 'Had not given it a thought'])],
  [0, { 0: 'Not asked', ...from1(FIVE) }],
  [-7, { '-7': '-7. Interview broke off', ...from1(FIVE.map((label, i) => `${i + 1}. ${label}`)) }],
  [6, from1(['Nie', 'Selten', 'Manchmal', 'Oft', 'Immer', 'Weiß nicht / keine Angabe'])],
  [6, from1(['非常不同意', '不同意', '一般', '同意', '非常同意', '不知道'])],
  // Neither of these languages is on a list.
  [6, from1(['Erabat aurka', 'Nahiko aurka', 'Erdian', 'Nahiko alde', 'Erabat alde', 'Ez dakit'])],
  [6, { 1: 'Aurka', 5: 'Alde', 6: 'Ez dakit' }],
  [9, { ...from1(['Byth', 'Anaml', 'Weithiau', 'Aml', 'Wastad']), 9: 'Ddim yn gwybod' }],
])('the label of code %i beside a scale is no answer (%#)', async (code, labels) => {
  const variables = { bus: { values: [...bus, code], labels }, rent: { values: [...rent, 2], labels } };
  for (const options of [{}, { study }]) {
    const result = await read(variables, options);
    expect([listItems(result), recorded(result, 'bus')]).toEqual([
      ['bus 1,5', 'rent 1,5'],
      [...bus, null],
    ]);
  }
});

test.each([
  [['Poor', 'Fair', 'Good', 'Very good', 'Excellent']],
  [['Not at all important', 'Slightly important', 'Moderately important', 'Very important', 'Essential']],
  [['Strongly disagree', 'Disagree', 'Not sure', 'Agree', 'Strongly agree']],
  [['Definitely not', 'No', 'Maybe', 'Yes', 'Definitely']],
  [['Gar nicht', 'Kaum', 'Etwas', 'Ziemlich', 'Sehr']],
])('every point of %j is an answer', async (list) => {
  const labels = from1(list);
  const result = await read({ bus: { values: bus, labels }, rent: { values: rent, labels } });
  expect([listItems(result)[0], recorded(result, 'bus')]).toEqual(['bus 1,5', bus]);
});

test('labels order the answers, whatever their codes, with a study and without', () =>
  fc.assert(
    fc.asyncProperty(fc.shuffledSubarray([1, 2, 3, 4, 5], { minLength: 5 }), fc.nat(9), async (order, shift) => {
      const codes = order.map((code) => code + shift);
      const variables = {
        bus: {
          values: bus.map((point) => codes[point - 1]),
          labels: Object.fromEntries(codes.map((code, i) => [code, FIVE[i]])),
        },
        rent: { values: rent, labels: from1(FIVE) },
      };
      const drafted = await read(variables);
      const clean = await read({ bus: { values: bus }, rent: { values: rent } });
      for (const { panel } of [
        drafted,
        await read(variables, { study }),
        await read(variables, { study: drafted.study }),
      ])
        expect(panelAnswers(panel)).toEqual(panelAnswers(clean.panel));
    }),
    { seed: 1, numRuns: 15 },
  ));

test('a study keeps the direction of codes that it has allowed for', async () => {
  const [rising, falling] = [FIVE, FIVE.toReversed()].map(from1);
  const all = await read({ bus: { values: bus, labels: falling }, rent: { values: rent, labels: falling } }, { study });
  expect(recorded(all, 'bus')).toEqual(bus);
  const items = { ...study.items, bus: { range: [1, 5], reversed: true } };
  const one = await read(
    { bus: { values: bus, labels: falling }, rent: { values: rent, labels: rising } },
    { study: { items } },
  );
  expect(recorded(one, 'bus')).toEqual(bus.map((code) => 6 - code));
});

test("a study's target is ordered by its labels too", async () => {
  const safe = { values: [5, 4], labels: from1([0, 1, 3, 4, 2].map((point) => FIVE[point])) };
  const target = { name: 'safe', range: [1, 5] };
  const { panel } = await read(
    { bus: { values: [1, 5] }, rent: { values: [1, 5] }, safe },
    { study: { ...study, target } },
  );
  expect([...panel.target.answers]).toEqual([0, 1]);
});

test('a middle answer that is listed last is put in the middle, and that is said', async () => {
  const variable = { values: [1, 2, 3], labels: from1(['1. Increased', '2. Decreased', '3. Kept the same']) };
  const result = await read({ bus: variable, rent: variable });
  expect([recorded(result, 'bus'), result.assumptions.at(-1)]).toEqual([
    [3, 1, 2],
    expect.stringMatching(/"bus", "rent" are put in the order/),
  ]);
});

test('labels give the ends, and categories are no scale', async () => {
  const result = await read({
    bus: { values: answers(3, 5, 1), labels: from1(FIVE), label: 'Buses should be free' },
    tax: { values: answers(2, 6, 2), labels: { 0: 'Left', 10: 'Right', 88: 'Ez dakit' } },
    v7: { values: answers(1, 5, 3), labels: from1(['Protestant', 'Catholic', 'Jewish', 'Muslim', 'None']) },
  });
  expect(listItems(result)).toEqual(['bus 1,5', 'tax 0,10']);
  expect([result.panel.items[0].text, result.assumptions.join()]).toEqual([
    'Buses should be free',
    expect.stringContaining('"v7" (categories'),
  ]);
});

test('each wave of a wide file is read by its own labels', async () => {
  const result = await read({
    bus_w1: { values: [1, 5], labels: from1(FIVE) },
    bus_w2: { values: [2, 3], labels: from1(FIVE.toReversed()), missing: [3] },
    rent_w1: { values: [1, 5], labels: from1(FIVE) },
    rent_w2: { values: [2, 3], labels: from1(FIVE) },
  });
  expect(recorded(result, 'bus')).toEqual([1, 4, 5, null]);
});

test.each([114, 117, 118, 119])('Stata format %i gives values, labels and missing values', async (release) => {
  const path = fixture(`survey-${release}.dta`);
  const { columns } = await readTable(path);
  expect(Object.fromEntries(columns.map(({ name, cells }) => [name, cells]))).toEqual({
    id: ['007', 'Zoë', 'c'],
    bus: ['1', '5', '8'],
    rent: ['2', '', '4'],
    share: ['0.1', '', '-1500000'],
    day: ['2024-01-31', '1959-12-31', ''],
    note: ['Straße', '', 'Straße'],
  });
  const result = await readPanel(path);
  expect([listItems(result), recorded(result, 'bus')]).toEqual([
    ['bus 1,5', 'rent 1,5'],
    [1, 5, null],
  ]);
  expect(result.panel.items[0].text).toBe('Cafés need terraces');
  await refused(readTable(file('cut.dta', (await import('node:fs')).readFileSync(path).subarray(0, -30))), /cut short/);
});
