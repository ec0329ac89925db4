import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { splitVotes } from '@beliefspace/core';
import { afterAll, expect, jest, test } from '@jest/globals';
import { mockEndpoint } from '../../llm/test/mock-server.js';
import { check, languageModelBaseline, languageModelOf, loadVotes } from '../src/check/index.js';

const dir = mkdtempSync(join(tmpdir(), 'beliefspace-'));
afterAll(() => rmSync(dir, { recursive: true }));

function file(name, content) {
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

const debate = (title, pro, con) => ({
  title,
  participant_1_name: pro,
  participant_1_position: 'Pro',
  participant_2_name: con,
  participant_2_position: 'Con',
});
const debates = file(
  'debates.json',
  JSON.stringify({
    a: debate('Zoos should close', 'ann', 'bob'),
    b: debate('Rap battle', 'ann', 'cy'),
    c: debate('God exists', 'bob', 'ann'),
  }),
);
const llm = ({ url, model }) => ({ llmUrl: url, llmModel: model, llmCache: join(dir, 'cache') });

test("rules filter Debate.org's titles, and no other statements", async () => {
  const onWarning = jest.fn();
  const { votes, summary } = await loadVotes(debates, { onWarning });
  expect([votes.people, votes.statements.map(({ id }) => id)]).toEqual([
    ['ann', 'bob'],
    ['c', 'a'],
  ]);
  expect(summary).toMatchObject({
    votes: 4,
    leftOut: { onDroppedTitles: 2 },
    droppedTitles: [{ title: 'Rap battle', reason: 'contest' }],
  });
  expect(onWarning).toHaveBeenCalledTimes(1);
  expect(await check(debates, { titleFilter: 'none' })).toMatchObject({ people: 3, statements: 3, votes: 6 });
  expect(await check(file('votes.csv', 'person,statement,vote\na,Rap battle,1'))).toMatchObject({
    kind: 'votes',
    votes: 1,
  });
});

test('a model filters titles only when asked, and a title without a verdict stays', async () => {
  const endpoint = await mockEndpoint((prompt) =>
    prompt.includes('Zoos') ? 'No' : prompt.includes('God') ? 'Yes' : '?',
  );
  await check(debates, llm(endpoint));
  expect(endpoint.requests).toEqual([]);
  expect(await check(debates, { ...llm(endpoint), titleFilter: 'model' })).toMatchObject({
    statements: 2,
    droppedTitles: [{ title: 'Zoos should close', reason: 'model' }],
    unansweredTitles: 1,
  });
});

test('the baseline answers each held-out vote', async () => {
  const { train, test: heldOut } = splitVotes((await loadVotes(debates)).votes, [0, 1], 1);
  const endpoint = await mockEndpoint((prompt) => (prompt.startsWith('I agree') ? 'disagree' : 'agree'));
  expect([...(await languageModelBaseline(train, heldOut, llm(endpoint)))]).toEqual([1, -1]);
});

test('there is no default endpoint or key', () => {
  const named = { llmUrl: 'http://localhost/v1', llmModel: 'm' };
  expect(() => languageModelOf({})).toThrow('no default');
  expect(languageModelOf(named).key).toBeUndefined();
  expect(() => languageModelOf({ ...named, llmKeyEnv: 'sk-typed-by-mistake' })).toThrow(
    /^The variable that `llmKeyEnv` names/,
  );
});

test("agreement with a user's labels, and Fleiss' kappa as in statsmodels", async () => {
  const rows = [
    'God exists,yes,1,TRUE,',
    'Zoos should close,yes,1,TRUE,',
    'Rap battle,no,0,FALSE,easy',
    'Cats vs dogs,yes,0,FALSE,',
    'Atheism,yes,1,FALSE,',
    'Tax the rich,yes,1,TRUE,',
  ];
  const titleLabels = file('labels.csv', `title,a,b,c,note\n${rows.join('\n')}`);
  const { titleAgreement } = await check(debates, { titleLabels });
  expect(titleAgreement).toEqual({
    titles: 6,
    raters: 3,
    agreement: 5 / 6,
    ties: 0,
    fleissKappa: expect.closeTo(0.5, 12),
  });
});

test('a panel is counted by wave, and its draft is a study', async () => {
  const panel = file('panel.csv', 'id,wave,trust,hope\na,10,1,5\na,2,3,4\nb,2,5,\nc,2,2,1\nc,10,4,2\n');
  const result = await check(panel);
  expect(result).toMatchObject({ kind: 'panel', people: 3, waves: 2, items: 2, missingAnswers: 3 });
  expect(result.byWave).toEqual([
    { wave: '2', present: 3, complete: 2 },
    { wave: '10', present: 2, complete: 2 },
  ]);
  expect(await check(panel, { study: file('study.json', JSON.stringify(result.study)) })).toEqual({
    ...result,
    isDraft: false,
    assumptions: [],
  });
});

test('a refused panel comes with its draft', async () => {
  await expect(check(file('twice.csv', 'id,wave,trust,hope\na,1,1,5\na,1,5,1\n'))).rejects.toMatchObject({
    message: expect.stringMatching(/twice in wave/),
    draft: { study: { items: { trust: { range: [1, 5] } } }, columns: [{ role: 'person' }, { role: 'wave' }, {}, {}] },
  });
});

test.each([
  [{ as: 'panel', agree: ['5'] }, 'agree'],
  [{ as: 'votes', weight: 'hope' }, 'weight'],
  [{ timeColumn: 'wave' }, 'timeColumn'],
  [{ sheet: 'Data' }, 'sheet'],
  [{ as: 'votes', sheet: 'Data' }, 'sheet'],
])('an option that would do nothing is refused: %j', (options, name) =>
  expect(check(file('two.csv', 'id,wave,trust,hope\na,1,1,5\nb,1,5,1\n'), options)).rejects.toThrow(
    `\`${name}\` does not apply`,
  ),
);
