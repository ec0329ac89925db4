import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beliefPair } from '@beliefspace/core';
import { toCsv } from '@beliefspace/data';
import { loadModel } from '@beliefspace/encoder';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import * as workflows from '../src/space/index.js';
import { unreadableTexts } from '../src/space/language.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'space-'));
const at = (name) => join(scratch, name);
function file(name, text) {
  writeFileSync(at(name), text);
  return at(name);
}
const VOTES = here('../../../examples/simulated-votes.csv');
const options = { model: here('../../encoder/test/fixtures/bert'), template: 'short', epochs: 1, threads: 1 };
const KNOWN = 'We must actively add bike lanes for good.';
const refusal = (pattern) => ({ name: 'InputError', message: expect.stringMatching(pattern) });

beforeAll(() => workflows.train(VOTES, { ...options, out: at('space') }));
afterAll(() => rmSync(scratch, { recursive: true }));

test('the same seed saves the same bytes, also from shuffled rows; another seed does not', async () => {
  const [header, ...rows] = readFileSync(VOTES, 'utf8').trim().split('\n');
  await workflows.train(file('simulated-votes.csv', [header, ...rows.reverse()].join('\n')), {
    ...options,
    out: at('same'),
  });
  await workflows.train(VOTES, { ...options, out: at('other'), seed: 2 });
  const [first, same, other] = ['space', 'same', 'other'].map((name) =>
    JSON.parse(readFileSync(at(`${name}/space.json`), 'utf8')),
  );
  expect(same).toEqual(first);
  expect(other.files['beliefs.arrow']).not.toBe(first.files['beliefs.arrow']);
  expect(first).toMatchObject({ formatVersion: 3, dataHash: other.dataHash, settings: { seed: 1, model: 'bert' } });
});

test('nothing is overwritten unasked, and an interrupted run leaves only its checkpoint', async () => {
  await expect(workflows.train(VOTES, { ...options, out: at('space') })).rejects.toMatchObject(refusal(/`overwrite`/));
  await expect(workflows.train(VOTES, { ...options, out: scratch, overwrite: true })).rejects.toMatchObject(
    refusal(/other files/),
  );
  mkdirSync(at('runs'));
  const controller = new AbortController();
  const onProgress = ({ stage }) => stage === 'Fine-tuning' && controller.abort();
  await expect(
    workflows.train(VOTES, { ...options, out: at('runs/a'), signal: controller.signal, onProgress }),
  ).rejects.toBeDefined();
  expect(readdirSync(at('runs'))).toEqual(['a.checkpoint']);
  await workflows.train(VOTES, { ...options, out: at('runs/a') });
  expect(readdirSync(at('runs'))).toEqual(['a']);
  expect(readFileSync(at('runs/a/space.json'), 'utf8')).toBe(readFileSync(at('space/space.json'), 'utf8'));
});

test("another program's space.json is not replaced", async () => {
  mkdirSync(at('foreign'));
  file('foreign/space.json', '{"my":"settings"}');
  await expect(workflows.train(VOTES, { ...options, out: at('foreign'), overwrite: true })).rejects.toMatchObject(
    refusal(/not replaced/),
  );
});

test.each(['space', 'space/encoder'])('%s is not tested on statements that it has learned', async (model) => {
  await expect(workflows.evaluate(VOTES, { model: at(model) })).rejects.toMatchObject(
    refusal(/trained on 80 of these/),
  );
});

test("another model kept in a space's folder is not taken for that space's encoder", async () => {
  cpSync(at('space'), at('shelf'), { recursive: true });
  cpSync(options.model, at('shelf/base'), { recursive: true });
  const { settings } = await workflows.prepareEvaluation(VOTES, { ...options, model: at('shelf/base') });
  expect(settings.model).toBe('base');
});

test('statements that the encoder cannot tell apart say nothing about a new one, and tiny groups are not shown', async () => {
  const rows = Array.from(
    { length: 400 },
    (_, i) => `p${i % 20},${'parks '.repeat(120)}${Math.floor(i / 20)},${i % 23 ? 'agree' : 'disagree'}`,
  );
  await workflows.train(file('alike.csv', ['person,statement,vote', ...rows].join('\n')), {
    ...options,
    out: at('alike'),
  });
  const loaded = await workflows.LoadedSpace.load(at('alike'));
  const support = await loaded.support('Ban cars', [{ person: 'p1', attribute: 'Age', group: '31' }]);
  expect(support.map(({ group }) => group)).toEqual([null]);
  expect(support[0].expected).toBeGreaterThan(0.75);
});

test('predict keeps the order, knows a statement however it is typed, and reports a missing history', async () => {
  const pairs = file(
    'pairs.csv',
    `person,statement\np2,=Ban cars\nnobody,${KNOWN}\np1,${KNOWN}\np1,${KNOWN.toUpperCase()}`,
  );
  const rows = await workflows.predict(at('space'), pairs);
  expect(rows.map(({ status }) => status)).toEqual([
    'new statement',
    'no history',
    'known statement',
    'known statement',
  ]);
  expect(rows[1]).toMatchObject({ p_agree: null, d_min: null, history: 0 });
  expect(rows[3].p_agree).toBe(rows[2].p_agree);
  expect(rows[0].relative_dissonance).toBeCloseTo((rows[0].d_max - rows[0].d_min) / rows[0].d_min, 12);
  expect([...workflows.predictionsToCsv(rows)].join('')).toMatch(
    /^person,statement,p_agree,d_min,d_max,relative_dissonance,.*\np2,"'=Ban cars"/,
  );
});

test("a newcomer with someone's votes gets their predictions", async () => {
  const own = readFileSync(VOTES, 'utf8')
    .split('\n')
    .filter((row) => row.startsWith('p1,'));
  const history = file(
    'history.csv',
    ['person,statement,vote', ...own.map((row) => row.replace('p1', 'twin'))].join('\n'),
  );
  const [old, twin] = await workflows.predict(
    at('space'),
    file('twins.csv', 'person,statement\np1,Ban cars\ntwin,Ban cars'),
    { history },
  );
  expect(twin).toMatchObject({
    history: own.length,
    d_min: expect.closeTo(old.d_min, 5),
    p_agree: expect.closeTo(old.p_agree, 3),
  });
});

test('under recipe paper, the saved encoder gives the saved beliefs', async () => {
  await workflows.train(VOTES, { ...options, out: at('paper'), recipe: 'paper' });
  const { votes, beliefs } = await workflows.openSpace(at('paper'));
  const { values } = await workflows.embed(at('paper'), file('texts.txt', `Disagree: ${votes.statements[3].text}\n`));
  expect([...values]).toEqual([...beliefPair(beliefs, 3).disagree].map((value) => expect.closeTo(value, 5)));
  await expect(workflows.ask(at('paper'))).rejects.toMatchObject(refusal(/needs the vote model/));
});

test("everyone's support is the groups' weighted mean", async () => {
  const [everyone, left, right] = await workflows.support(at('space'), 'Ban cars', {
    groups: here('../../../examples/simulated-groups.csv'),
  });
  expect([left.group, right.group]).toEqual(['Left', 'Right']);
  expect(everyone.expected * everyone.people).toBeCloseTo(
    left.expected * left.people + right.expected * right.people,
    9,
  );
});

test('ready-made vectors make a space without an encoder', async () => {
  const { votes, beliefs } = await workflows.openSpace(at('space'));
  const rows = [...votes.statements.map(({ text }) => text), 'Ban cars'].flatMap((text, index) =>
    Object.entries(beliefPair(beliefs, index % votes.statements.length)).map(([stance, vector]) => [
      text,
      stance,
      `[${vector}]`,
    ]),
  );
  const vectors = file('vectors.csv', toCsv(['statement', 'stance', 'vector'], rows));
  await workflows.train(VOTES, { out: at('ready'), vectors });
  expect(existsSync(at('ready/encoder'))).toBe(false);
  const pairs = file('ready.csv', `person,statement\np1,${votes.statements[0].text}\np1,Ban cars`);
  await expect(workflows.predict(at('ready'), pairs)).rejects.toMatchObject(refusal(/no encoder/));
  const [known, drafted] = await workflows.predict(at('ready'), pairs, { vectors });
  expect(drafted.d_min).toBe(known.d_min);
  expect(known.d_min).toBe((await workflows.predict(at('space'), pairs))[0].d_min);
});

test.each(['space.json', 'votes.arrow', 'beliefs.arrow', 'stance-model.json', 'encoder/model.safetensors'])(
  'a cut %s is named',
  async (name) => {
    cpSync(at('space'), at('cut'), { recursive: true });
    truncateSync(at(`cut/${name}`), 200);
    const pairs = file('one.csv', 'person,statement\np1,Ban cars');
    await expect(workflows.predict(at('cut'), pairs)).rejects.toMatchObject(refusal(`${name} is missing, cut short`));
  },
);

test.each([
  [1, { expected: 0.51689, interval: [0.33, 0.67] }],
  [2, { expected: 0.43746, interval: [0.13, 0.53667] }],
  [3, { expected: 0.50009, interval: [0.13333, 0.86667] }],
])('a space saved in format %d opens, whole', async (version, { expected: share, interval }) => {
  const dir = here(`fixtures/space-v${version}`);
  const expected = JSON.parse(readFileSync(`${dir}.predictions.json`, 'utf8'));
  const loaded = await workflows.LoadedSpace.load(dir);
  const rows = await loaded.predict({
    person: expected.map((row) => row.person),
    statement: expected.map((row) => row.statement),
  });
  const near = (value) => (typeof value === 'number' ? expect.closeTo(value, 4) : value);
  expect(rows).toEqual(
    expected.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, near(value)]))),
  );
  expect([loaded.space.votes.table.numRows, loaded.space.untunedBeliefs.count]).toEqual([120, 40]);
  const [support] = await loaded.support('More parks');
  expect(support).toMatchObject({ expected: near(share), direction: 'not checked' });
  // The interval that its release gave, widened for the unchecked direction, and within the error of its draws.
  expect(support.interval[0]).toBeLessThan(interval[0] + 0.04);
  expect(support.interval[1]).toBeGreaterThan(interval[1] - 0.04);
  const vote = { person: 'newcomer', statement: 'More parks', stance: 1 };
  expect(await workflows.update(dir, [vote], { out: at(`from-${version}`) })).toMatchObject({ votes: 121 });
  expect((await workflows.support(at(`from-${version}`), 'More parks'))[0].tally.agree).toBe(1);
});

test('evaluate predicts every vote once, beside the baselines', async () => {
  const sts = file('sts.csv', 'the city,the city,5\nmore parks,fewer cars,2\nyes,taxes should rise,0\n');
  const { counts, triplets, stances, textGain } = await workflows.evaluate(VOTES, {
    ...options,
    folds: 2,
    sts,
    out: at('report.html'),
  });
  expect(counts.predicted + counts.noHistory).toBe(3200);
  expect(triplets.map(({ method, sts }) => [method, sts !== null])).toEqual([
    ['Template only', false],
    ['Untuned encoder', true],
    ['Fine-tuned encoder', true],
  ]);
  const byMethod = Object.fromEntries(stances.map((row) => [row.method, row]));
  expect(Object.keys(byMethod)).toEqual(expect.arrayContaining(['Frozen encoder alone', 'Fine-tuned, own vectors']));
  expect(byMethod['TF-IDF'].auc.mean).toBeGreaterThan(byMethod['Vote model without text'].auc.mean + 0.1);
  expect(textGain.estimate).toBeGreaterThan(0);
  expect(byMethod['Majority stance'].auc.mean).toBe(0.5);
  expect(byMethod['Random choice'].logLoss.mean).toBeCloseTo(Math.LN2, 12);
  expect(byMethod["Person's usual stance"].auc.mean).toBeGreaterThan(0.53);
  expect(readFileSync(at('report.html'), 'utf8')).toContain('Majority stance');
});

test('the default model knows which texts it cannot read', async () => {
  const foreign = [
    'Die Politik muss endlich für günstigere Bahnfahrten sorgen.',
    '計程車應該更便宜',
    'Нужно повысить налоги',
    'รัฐบาลควรลดภาษี',
  ];
  const english = ['Homeschooling', 'Widen Smallhouse Rd at Campbell Ln, for 3 lanes!', 'We should cap rents 👍'];
  expect(unreadableTexts(await loadModel(workflows.DEFAULT_MODEL), [...english, ...foreign])).toEqual(foreign);
});
