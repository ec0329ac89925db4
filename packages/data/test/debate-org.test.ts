import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { splitJson } from '../src/files/split-json.js';
import { readGroups, readVotes, titleFault } from '../src/index.js';
import { file, listVotes, refused } from './scratch.js';

const ballot = (user_name, chosen) => ({
  user_name,
  votes_map: Object.fromEntries(
    ['ann', 'bob', 'Tied'].map((name) => [name, { 'Agreed with after the debate': name === chosen }]),
  ),
});
const debates = JSON.stringify({
  'zoos/1/': {
    title: ' Zoos should close ',
    category: 'Society',
    participant_1_name: 'ann',
    participant_1_position: 'Con',
    participant_2_name: 'bob',
    participant_2_position: 'Pro',
    rounds: [[{ text: 'a "},{" b\\'.repeat(20_000) }]],
    votes: [
      ballot('cy', 'ann'),
      ballot('dee', 'bob'),
      ballot('eve', 'Tied'),
      { user_name: 'fay', votes_map: { ann: { 'Who won the debate': true } } },
    ],
  },
  'zoos/2/': {
    title: 'zoos should close.',
    participant_1_name: 'gus',
    participant_1_position: 'Pro',
    participant_2_name: 'dee',
    participant_2_position: 'Con',
    votes: [],
  },
});
const users = JSON.stringify({
  ann: {
    party: 'Green Party',
    religious_ideology: 'Not Saying',
    big_issues_dict: { Abortion: 'Pro', Torture: 'Con', Welfare: 'Und' },
  },
  bob: { party: 'Not Saying', religious_ideology: 'Atheist', big_issues_dict: { Abortion: 'N/S', Torture: 'N/O' } },
});

test('debaters and voters take their sides', async () => {
  const result = await readVotes(file('debates.json', debates));
  expect(listVotes(result)).toEqual([
    'cy|Zoos should close|-1',
    'ann|Zoos should close|-1',
    'bob|Zoos should close|1',
    'gus|Zoos should close|1',
  ]);
  expect(result.votes.statements).toEqual([{ id: 'zoos/1/', text: 'Zoos should close', category: 'Society' }]);
  expect(result.summary).toMatchObject({ format: 'debate-org', leftOut: { passes: 1, blanks: 1, conflicts: 2 } });
});

test('users.json gives stances and groups', async () => {
  const path = file('users.json', users);
  expect(listVotes(await readVotes(path))).toEqual(['ann|Abortion|1', 'ann|Torture|-1']);
  expect((await readGroups(path)).map((row) => Object.values(row).join())).toEqual([
    'ann,Abortion,Pro',
    'ann,Political party,Green Party',
    'bob,Religion,Atheist',
    'ann,Torture,Con',
  ]);
});

test('a cut or foreign file is refused', async () => {
  for (const length of [100, 100_000, debates.indexOf('"zoos/2/"'), debates.length - 1]) {
    await refused(readVotes(file('debates.json', debates.slice(0, length))), /cut short/);
  }
  await refused(readVotes(file('a.json', '{"person":{"0":"a"}}')), /JSON Lines/);
  await refused(readVotes(file('users.json', users.replace('Pro', 'Maybe'))), /user "ann": "Maybe" on "Abortion"/);
  await refused(readGroups(file('debates.json', debates)), /Give users.json/);
});

test('JSON is split rightly wherever a piece of the file ends', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: fc.constantFrom(...'\\",]{') })), fc.nat(30), async (texts, shift) => {
      const whole = [
        'x'.repeat(2 ** 16 - 4 - shift),
        ...texts.map((text) => [text, { [text]: 1 }]),
        'y'.repeat(2 ** 16),
        1,
      ];
      const parts = [];
      for await (const text of splitJson(file('a.json', JSON.stringify(whole)), '[]')) parts.push(JSON.parse(text));
      expect(parts.flat()).toEqual(whole);
      expect(parts.at(-1)).toEqual([1]);
    }),
    { seed: 1, numRuns: 80 },
  ));

test.each([
  ['versus', ['Batman vs. Spiderman', 'atheism v agnosticism']],
  ['contest', ['Rap battle', 'Video Rap Battle!!']],
  ['fragment', ['fox news', 'useless', 'Media are …', 'Homework should be']],
  ['question', ['How many donuts are too many donuts', 'How can you be an atheist?', 'Which console is best']],
  ['personal', ['I will not contradict myself', 'I will lose this debate.']],
  [
    undefined,
    [
      'God exists',
      'Legalize marijuana',
      'Roe v. Wade should be overturned',
      'Is abortion wrong?',
      'Why zoos are cruel',
      'The Battle of Hastings was decisive',
      '政府應該開放',
    ],
  ],
])('titles of the kind %s', (fault, titles) => {
  expect(titles.map(titleFault)).toEqual(titles.map(() => fault));
});
