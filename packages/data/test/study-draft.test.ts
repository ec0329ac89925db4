import { createRandom } from '@beliefspace/stats';
import { describe, expect, jest, test } from '@jest/globals';
import { draftPanel, fileKind, limits, readPanel, readVotes } from '../src/index.js';
import { answers, file, listItems, recorded, refused } from './scratch.js';
import { delimited, qualtrics, rowsOf } from './writers.js';

const csv = (table) => file('survey.csv', delimited(rowsOf(table)));
const read = (table, options?) => readPanel(csv(table), options);
const core = { trust: answers(1, 5, 1), fear: answers(1, 5, 2), hope: answers(1, 5, 3) };
const CORE = ['trust 1,5', 'fear 1,5', 'hope 1,5'];
const rows = core.trust.map((_, row) => row);
const random = createRandom(1);
const floats = (low, high) => rows.map(() => (low + (random.integer(1e4) * (high - low)) / 1e4).toFixed(3));

describe('a belief needs a scale', () => {
  test.each([
    ['row numbers', { n: rows }],
    ['weights', { w12: floats(0.3, 5), w13: floats(0.3, 5) }],
    ['categories', { v9: answers(1, 13, 4), v10: answers(1, 9, 5), kind: answers(1, 3, 6) }],
    ['dummies', { smoker: answers(0, 1, 4), student: answers(0, 1, 5) }],
    ['background on the same scale', { region: answers(1, 5, 4), 'Which party did you vote for?': answers(1, 5, 5) }],
    ['scores', { all: rows.map((row) => core.trust[row] + core.fear[row] + core.hope[row]), m: floats(1, 5) }],
    ['counts', { years: answers(18, 90, 4), minutes: answers(3, 97, 5) }],
  ])('%s are left out and listed', async (_, others) => {
    const result = await read({ ...core, ...others });
    expect(listItems(result)).toEqual(CORE);
    for (const name of Object.keys(others)) expect(result.assumptions.at(-1)).toContain(`"${name}"`);
  });

  test.each([
    [{ calm: answers(3, 5, 4) }, ['calm 1,5']],
    [{ 'Gender quotas': core.fear, x1: core.hope, race_2: core.trust }, ['Gender quotas 1,5', 'x1 1,5', 'race_2 1,5']],
    [{ calm: answers(0, 4, 4) }, ['calm 0,4']],
    [{ a: answers(1, 7, 4), b: answers(1, 7, 5) }, ['a 1,7', 'b 1,7']],
    [{ a: answers(2, 97, 4), b: answers(0, 93, 5) }, ['a 0,100', 'b 0,100']],
    [{ calm: core.hope.with(9, 3.14) }, ['calm 1,5']],
  ])('a shared scale is one (%#)', async (others, wanted) => {
    expect(listItems(await read({ ...core, ...others }))).toEqual([...CORE, ...wanted]);
  });

  test('a table of continuous scores is read', async () => {
    expect((await read({ a: floats(-3, 3), b: floats(-2, 3), c: floats(-3, 2) })).panel.items).toHaveLength(3);
  });

  test('two wordings of five points are two scales, and "Not sure" is on neither', async () => {
    const worded = (word, points) =>
      points.map(
        (point) =>
          ['Strongly disagree', `${word}disagree`, 'Neutral', `${word}agree`, 'Strongly agree', 'Not sure'][point - 1],
      );
    const result = await read({
      trust: worded('', core.trust.with(5, 6)),
      fear: worded('Somewhat ', core.fear),
      u: floats(0, 3),
      v: floats(0, 4),
    });
    expect(listItems(result)).toEqual(CORE.slice(0, 2));
    expect([recorded(result, 'trust'), recorded(result, 'fear')]).toEqual([core.trust.with(5, null), core.fear]);
  });
});

describe('options', () => {
  const table = { who: rows.map((row) => `p${row}`), ...core, nat1: answers(1, 9, 4), NAT2: answers(0, 1, 5), w: rows };

  test('items, ids, ignored columns and weights apply to a panel', async () => {
    expect(listItems(await read(table, { items: ['Hope', 'nat*'] }))).toEqual(['hope 1,5', 'nat1 1,9', 'NAT2 0,1']);
    const { panel, study } = await read(table, { personColumn: 'who', ignoreColumns: ['fear'], weight: 'w' });
    expect([panel.people[0], panel.weights.values[0], Object.keys(study.items)]).toEqual(['p1', 1, ['trust', 'hope']]);
    await refused(read(table, { items: ['trust', 'gov*'] }), /no column of answers "gov\*".*`items`/);
    await refused(read(table, { ignoreColumns: ['faer'] }), /no column "faer".*`ignoreColumns`/);
  });

  test("items choose among a study's", async () => {
    const { study } = await read(table);
    expect(listItems(await read(table, { study, items: ['hope', 'trust'] }))).toEqual(['hope 1,5', 'trust 1,5']);
  });
});

describe('Qualtrics', () => {
  const STEM = 'How much do you agree - or not - with these? - ';
  const grid = (spell = (point) => point) => ({
    Q1_1: [`${STEM}Buses should be free`, 'QID1_1', core.trust.map(spell)],
    Q1_2: [`${STEM}Rents - all of them - should be capped`, 'QID1_2', core.fear.map(spell)],
  });
  const words = (point) => ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'][point - 1];
  const path = (...parts) => file('export.csv', qualtrics(...parts));
  const consent = { Q0: ['Do you consent to take part?', 'QID9', rows.map((row) => (row ? 'Yes' : 'No'))] };

  test('timings, scores, typed numbers, embedded data and background are no items', async () => {
    const others = {
      clicks: ['Timing - Click Count', 'QID2_CLICK_COUNT', answers(1, 5, 4)],
      Q3: ['People at home', 'QID3_TEXT', answers(1, 5, 5)],
      Q4: ['In welcher Gegend wohnen Sie?', 'QID4', answers(1, 5, 6)],
      Q5: ['Taxes should rise', 'QID5', answers(1, 5, 7)],
      source: ['source', 'source', answers(1, 5, 8)],
    };
    expect(listItems(await readPanel(path({ ...grid(), ...others })))).toEqual(['Q1_1 1,5', 'Q1_2 1,5', 'Q5 1,5']);
  });

  test('a question of yes or no leaves the others readable, and statements lose their stem', async () => {
    const statements = ['Buses should be free', 'Rents - all of them - should be capped'];
    const result = await readPanel(path({ ...grid(words), ...consent }));
    expect([result.panel.items.map(({ text }) => text), recorded(result, 'Q1_1')]).toEqual([statements, core.trust]);
    const { votes } = await readVotes(path({ ...grid(words), ...consent }));
    expect(votes.statements.map(({ text }) => text)).toEqual(statements);
  });

  test('a stem stays where two grids have the same rows', async () => {
    const row = (stem, text, id) => [`Do you agree that it is ${stem}? - ${text}`, id, core.trust.map(words)];
    const questions = ['fair', 'cheap'].flatMap((stem) =>
      ['Bus', 'Tram'].map((text) => [stem + text, row(stem, text, 'QID1')]),
    );
    expect((await readVotes(path(Object.fromEntries(questions)))).summary.statements).toBe(4);
  });

  test.each([
    [{ status: rows.map((row) => ['Survey Preview', 'Survey Test', 'Spam', 'Imported'][row] ?? 'IP Address') }],
    [{ status: rows.map((row) => [1, 2, 8, 4, 16][row] ?? 0) }],
    [
      {
        status: rows.map(() => 'Vorschau'),
        channel: rows.map((row) => ['preview', 'test', 'preview'][row] ?? 'email'),
      },
    ],
  ])('previews, tests and spam are left out and counted (%#)', async (own) => {
    const { panel, testResponses } = await readPanel(path(grid(words), own));
    expect([panel.people.length, panel.people[0], testResponses]).toEqual([57, 'R_3', 3]);
    expect((await readVotes(path(grid(words), own))).summary.testResponses).toBe(3);
  });
});

test('a row of averages is refused, with a heading or without', async () => {
  const closed = Object.entries(core).map(([name, cells]) => [
    name,
    [...cells, (cells.reduce((a, b) => a + b) / 60).toFixed(2)],
  ]);
  const table = Object.fromEntries(closed);
  await refused(read({ id: [...rows, 'Mittelwert'], ...table }), /row 62 \("Mittelwert"\) holds averages/);
  await refused(read(table), /row 62 holds averages/);
});

test('strangers who share an id are no panel, and the same people are', async () => {
  const ids = answers(1, 5, 1, 300).map((_, row) => row + 1);
  const years = (later) => ({
    id: [...ids, ...ids],
    year: [...ids.map(() => 1996), ...ids.map(() => 2006)],
    ...Object.fromEntries([1, 2].map((seed) => [`q${seed}`, [...answers(1, 5, seed, 300), ...later(seed)]])),
  });
  const strangers = years((seed) => answers(1, 5, 9 + seed, 300));
  await refused(read(strangers), /separate cross-sections/);
  expect((await read(strangers, { ignoreColumns: ['id', 'year'] })).panel.people).toHaveLength(600);
  expect((await read(strangers, { personColumn: 'id' })).panel.people).toHaveLength(300);
  const same = years((seed) => [...answers(1, 5, seed, 150), ...answers(1, 5, 9 + seed, 150)]);
  expect((await read(same)).panel.waves).toEqual(['1996', '2006']);
});

test('a survey whose answers look like votes keeps its middle', async () => {
  const kinds = (names, low, spell = (cell) => cell) => {
    const path = csv(Object.fromEntries(names.map((name, seed) => [name, answers(low, 1, seed).map(spell)])));
    return Promise.all([fileKind(path), fileKind(path, { keepMiddle: true })]);
  };
  const statements = ['Buses should be free', 'Taxes should rise'];
  expect(await kinds(['natenvir', 'natenrgy'], -1)).toEqual(['panel', 'panel']);
  expect(await kinds(['abany', 'abpoor'], 0)).toEqual(['panel', 'panel']);
  expect(await kinds(statements, -1)).toEqual(['votes', 'panel']);
  expect(await kinds(statements, -1, (cell) => ['Disagree', 'Neutral', 'Agree'][cell + 1])).toEqual(['votes', 'panel']);
  expect(await kinds(statements, -1, (cell) => ['disagree', 'pass', 'agree'][cell + 1])).toEqual(['votes', 'votes']);
  const natenvir = answers(-1, 1, 1);
  expect(recorded(await read({ natenvir, natenrgy: answers(-1, 1, 2) }), 'natenvir')).toEqual(natenvir);
});

test('a refused table has a draft, which mends what it can', async () => {
  const path = csv({
    id: rows.map((row) => row >> 1),
    wave: rows.map((row) => ['spring', 'autumn'][row % 2]),
    ...core,
    hope: core.hope.with(7, 99),
  });
  await refused(readPanel(path), /order of the waves/);
  const { study, columns } = await draftPanel(path);
  expect(columns.at(-1)).toMatchObject({ role: 'item', range: [1, 5], missing: [99], distinct: 6 });
  expect(recorded(await readPanel(path, { study }), 'hope')).toEqual(core.hope.with(7, null));
});

test('an expression with too many arguments is refused', async () => {
  const { study } = await read(core);
  for (const feltDissonance of ['abs(trust, fear)', 'sqrt(trust, 2)', 'pow(trust, 2, 3)', 'mean()'])
    await refused(read(core, { study: { ...study, feltDissonance } }), /wrong number of arguments/);
});

test('of a table beyond the limit on cells, the named items are read', async () => {
  const path = csv({
    id: rows,
    ...Object.fromEntries(['a', 'b', 'c', 'nat1', 'nat2'].map((name) => [name, core.fear])),
  });
  const limit = jest.replaceProperty(limits, 'tableCells', 200);
  await refused(readPanel(path), /limit of 200 cells.*`items`/);
  const result = await readPanel(path, { items: ['nat*'] }).finally(() => limit.restore());
  expect([result.panel.people[0], recorded(result, 'nat2')]).toEqual(['0', core.fear]);
});
