import { panelAnswers } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readPanel } from '../src/index.js';
import { file, refused } from './scratch.js';

const five = { range: [1, 5] };
const items = { trust: five, fear: { ...five, reversed: true } };
const read = async (text, study) =>
  (await readPanel(file('panel.csv', text), { study: study === null ? undefined : { items, ...study } })).panel;
const answers = async (text, study) => Array.from(panelAnswers(await read(text, study)));
const expected = [-1, 0.5, 0, Number.NaN, 1, -1, 0.5, 1];
const long = 'id,wave,trust,fear\na,1,1,2\na,2,3,\nb,1,5,5\nb,2,4,1\n';

test.each([
  ['long', long, {}],
  ['shuffled, with a title', 'Survey export\n\nFEAR;Wave;Trust;ID\nNA;2;3,0;a\n1;2;4;b\n5;1;5;b\n2;1;1;a\n', {}],
  ['wide', 'id,trust_w1,fear_w1,trust_w2,fear_w2\na,1,2,3,\nb,5,5,4,1\n', {}],
  ['wide with prefixes and no ids', 'post.trust,post.fear,pre.trust,pre.fear\n3,,1,2\n4,1,5,5\n', {}],
  ['wide with bare numbers', 'id,trust_2,fear_2,trust_10,fear_10\na,1,2,3,\nb,5,5,4,1\n', {}],
  ['an id in two Unicode forms', long.replace('a,1', 'Zo\u00eb,1').replace('a,2', 'Zoe\u0308,2'), {}],
  ['missing codes', long.replace('3,\n', '3,99\n'), { missing: [99, 3] }],
  [
    'common wordings',
    "id,wave,trust,fear\na,1,Strongly disagree,disagree\na,2,Neither agree nor disagree,Don't know\nb,1,STRONGLY AGREE,Strongly agree\nb,2,Agree,Strongly disagree\n",
    {},
  ],
  ['numbered wordings', long.replace('a,1,1', 'a,1,1 - Not at all').replace('b,1,5', 'b,1,Fully (5)'), {}],
  [
    'own wordings',
    long.replace('a,1,1', 'a,1,never').replace('b,2,4', 'b,2,Often'),
    { labels: ['Never', 'Rarely', 'Sometimes', 'Often', 'Always'] },
  ],
])('%s', async (_, text, study) => {
  expect(await answers(text, study)).toEqual(expected);
});

test.each([
  [['2', '10']],
  [['wave 2', 'Wave 10']],
  [['Round 9', 'Round 11']],
  [['2a', '2b', '10']],
  [['baseline', 'pre', 'post', 'follow-up']],
  [['2019-12-01', '2020-01-15']],
  [['31/12/2019', '01/02/2020']],
  [['December 2019', 'April 2020']],
  [['2019 Q4', '2020 Q1']],
  [['6 months', '12 months']],
])('the waves %j keep their true order', async (waves) => {
  const rows = waves.toReversed().map((wave) => `a,${wave},1,2\n`);
  expect((await read(`id,wave,trust,fear\n${rows.join('')}`, {})).waves).toEqual(waves);
});

test('waves of unclear order are refused until they are listed', async () => {
  const text = (first, second) => long.replaceAll(/^(.),1/gm, `$1,${first}`).replaceAll(/^(.),2/gm, `$1,${second}`);
  await refused(read(text('01/02/2020', '02/01/2020'), {}), /day or the month.*"waves"/);
  await refused(read(text('spring', 'autumn'), {}), /not clear.*"waves"/);
  expect(await answers(text('spring', 'autumn'), { waves: ['Spring', 'Autumn'] })).toEqual(expected);
});

test.each([
  [long.replace('5,5', '99,5'), {}, /row 4: the answer "99" to "trust" is outside its range of 1 to 5.*"missing"/],
  [long.replace('5,5', '99,5'), null, /row 4: the answer 99 to "trust" stands apart.*"missing"/],
  [`${long}Total,6,130,80\n`, null, /row 6 \("Total"\) holds averages or totals/],
  [long.replace('5,5', 'lots,5'), {}, /row 4: the answer "lots" to "trust".*"labels"/],
  [long.replace('5,5', 'Agree,5'), {}, /"Agree" to "trust".*"labels"/],
  [`${long}a,1.0,2,2\n`, {}, /rows 2 and 6: person "a" is twice in wave "1.0".*Remove one/],
  [long.replace('b,1', ',1'), {}, /row 4: "id" is blank/],
  [long, { items: { trust: five, faer: five } }, /no column "faer"/],
  [long, { items: { trust: five, fear: { range: [5, 1] } } }, /items.fear.range: Give the low end first/],
  [long, { items: { trust: five, fear: { ...five, reverse: true } } }, /items.fear.*"reverse"/],
  [long, { intervention: { before: 1, after: 3 } }, /no wave "3"/],
  [long, { arm: 'trust' }, /rows 2 and 3: person "a" has two values of "trust"/],
  [long, { arm: 'id', intervention: { before: 1, after: 2, control: 'none' } }, /nobody has "none" in "id"/],
  [long, { feltDissonance: 'import(trust)' }, /not arithmetic/],
  [long, { feltDissonance: 'trust.constructor' }, /no column/],
  [long, { items: Object.fromEntries(Array.from({ length: 151 }, (_, i) => [`q${i}`, five])) }, /151 items.*2 to 150/],
  [`id,wave,trust,fear\n${Array.from({ length: 51 }, (_, i) => `a,${i},1,1\n`).join('')}`, {}, /51 waves.*limit is 50/],
])('fault %# names its place and remedy', (text, study, message) => refused(read(text, study), message));

test('the design is read', async () => {
  const panel = await read(
    'id,wave,arm,trust,fear,safe,at.ease,calm down,rating,age\n007,1,,1,2,10,7,1,2,30\n007,2,Control,3,4,0,1,,4,31\n7,1,Facts,5,5,5,2,4,,\n',
    {
      arm: 'arm',
      intervention: { before: 'w1', after: 2, control: 'control' },
      items: { trust: { ...five, importance: 'rating' }, fear: five },
      target: { name: 'safe', range: [0, 10] },
      covariates: ['age'],
      ranges: { 'at.ease': [1, 7] },
      feltDissonance: "mean(8 - at.ease, 8 - 'calm down')",
    },
  );
  expect(panel).toMatchObject({
    people: ['007', '7'],
    arms: ['Control', 'Facts'],
    intervention: { before: 0, after: 1, control: 'Control' },
    items: [{ importance: 3, levels: 5 }, { name: 'fear' }],
    covariates: [{ name: 'age', values: [30, null] }],
  });
  expect(Array.from(panel.target.answers)).toEqual([1, -1, 0, Number.NaN]);
  expect(Array.from(panel.feltDissonance.scores)).toEqual([4, Number.NaN, 5, Number.NaN]);
  expect(panel.feltDissonance.terms).toHaveLength(2);
});

test('a draft says what it assumed, and reads the same when it is given back', async () => {
  const path = file(
    'panel.csv',
    'id,wave,condition,height,note,trust,__proto__\na,1,control,170,x,1,2\na,2,control,170,y,3,5\nb,1,t,181,z,5,5\nb,2,t,181,w,4,1\n',
  );
  const { panel, study, assumptions } = await readPanel(path);
  expect(panel.items.map(({ name, range }) => `${name} ${range}`)).toEqual(['trust 1,5', '__proto__ 1,5']);
  expect(panel.intervention).toEqual({ before: 0, after: 1, control: 'control' });
  expect(assumptions.join()).toMatch(/1 to 5.*"height" \(never changing.*"note" \(text/);
  expect(panelAnswers((await readPanel(path, { study: file('study.json', JSON.stringify(study)) })).panel)).toEqual(
    panelAnswers(panel),
  );
});

test('long and wide tables of the same answers read alike', async () => {
  const sheet = fc.tuple(fc.constantFrom('', 1, 2, 3, 4, 5), fc.constantFrom('', 1, 5));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(sheet, sheet), { minLength: 1, maxLength: 6 }), async (people) => {
      const rows = people.flatMap((waves, id) => waves.map((own, wave) => `p${id},${wave},${own}\n`));
      const truth = people
        .flat()
        .flatMap(([trust, fear]) => [trust ? (trust - 3) / 2 : Number.NaN, fear ? (3 - fear) / 2 : Number.NaN]);
      expect(await answers(`id,wave,trust,fear\n${rows.join('')}`, {})).toEqual(truth);
      expect(
        await answers(
          `id,trust t0,fear t0,trust t1,fear t1\n${people.map((waves, id) => `p${id},${waves}\n`).join('')}`,
          {},
        ),
      ).toEqual(truth);
    }),
    { seed: 1, numRuns: 25 },
  );
});
