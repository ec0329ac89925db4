import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { keepStatements, mergeVotes, readPairs, readVotes } from '../src/index.js';
import { file, folder, listVotes, refused } from './scratch.js';

const table = (rows, header = 'person,statement,vote') => file('votes.csv', `${header}\n${rows.join('\n')}`);
const listPasses = ({ people, statements, passes }) =>
  Array.from(
    passes?.person ?? [],
    (person, row) => `${[...people, ...passes.abstainers][person]}|${statements[passes.statement[row]].text}`,
  );

test('passes that stand after revotes are kept, also of people without a vote', async () => {
  const rows = ['a,X,1,1', 'a,X,0,2', 'a,Y,0,1', 'a,Y,-1,2', 'b,X,1,1', 'b,Y,0,1', 'b,y.,0,1', 'c,X,0,1', 'c,Z,0,1'];
  const { votes } = await readVotes(table(rows, 'person,statement,vote,time'));
  expect([votes.people, votes.passes.abstainers, listPasses(votes)]).toEqual([
    ['a', 'b'],
    ['c'],
    ['a|X', 'b|Y', 'c|X'],
  ]);
  const kept = keepStatements(votes, ({ text }) => text === 'X');
  expect([kept.people, listPasses(kept)]).toEqual([['b'], ['a|X', 'c|X']]);
});

test('authors come from a table of votes and of pairs', async () => {
  const path = table(['7,X,1,7.0', '8,X,-1,', '8,Y,1,NA'], 'person,statement,vote,author');
  expect((await readVotes(path)).votes.statements).toEqual([
    { id: '0', text: 'X', author: '7' },
    { id: '1', text: 'Y' },
  ]);
  expect((await readPairs(path)).author).toEqual(['7', undefined, undefined]);
});

test('statements about the voter become groups, and any statement can be left out', async () => {
  const dir = folder({
    'comments.csv':
      'comment-id,author-id,is-meta,comment-body\n0,2,false,Parks\n1,0,true,I am over 65\n2,0,false,"I rent, alas"\n3,0,false,Test\n',
    'votes.csv': 'comment-id,voter-id,vote\n0,1,1\n0,2,-1\n1,1,-1\n1,2,0\n1,3,1\n2,2,1\n3,1,1\n',
  });
  expect((await readVotes(dir)).summary).toMatchObject({ people: 2, statements: 3, metaStatements: ['I am over 65'] });
  const { votes, groups, summary } = await readVotes(dir, { metaStatements: ['i RENT*'], ignoreStatements: ['3'] });
  expect([votes.statements, votes.passes]).toEqual([[{ id: '0', text: 'Parks', author: '2' }], undefined]);
  expect(groups).toEqual([
    { person: '1', attribute: 'I am over 65', group: 'Disagree' },
    { person: '2', attribute: 'I rent, alas', group: 'Agree' },
  ]);
  expect(summary).toMatchObject({
    votes: 2,
    ignoredStatements: ['Test'],
    leftOut: { passes: 1, onMetaStatements: 3, onIgnoredStatements: 1 },
  });
  await refused(readVotes(dir, { ignoreStatements: ['Park'] }), /no statement "Park".*`ignoreStatements`/);
  await refused(readVotes(dir, { ignoreStatements: ['*'] }), /Every statement/);
});

test('merging gives what reading both at once gives, and keeps the earlier positions', () => {
  const rows = (people, texts) =>
    fc.array(fc.tuple(fc.constantFrom(...people), fc.constantFrom(...texts), fc.constantFrom(-1, 0, 1)), {
      maxLength: 12,
    });
  const anchors = ['X', 'Y', 'A'].map((text) => ['z', text, -1]);
  return fc.assert(
    fc.asyncProperty(rows('cd', 'XY'), rows('acd', 'AXY'), async (first, second) => {
      const [early, late] = [
        [...first, ...anchors.slice(0, 2)],
        [...second, anchors[2]],
      ];
      const earlier = await readVotes(table(early));
      const before = listVotes(earlier);
      const merged = await mergeVotes(earlier.votes, table(late));
      const timed = [...early.map((row) => [...row, 1]), ...late.map((row) => [...row, 2])];
      const whole = await readVotes(table(timed, 'person,statement,vote,time'));
      expect(listVotes(merged).sort()).toEqual(listVotes(whole).sort());
      expect(listPasses(merged.votes).sort()).toEqual(listPasses(whole.votes).sort());
      expect(merged.votes.people.slice(0, earlier.votes.people.length)).toEqual(earlier.votes.people);
      expect(merged.votes.statements.map(({ id, text }) => id + text)).toEqual(['0X', '1Y', '2A']);
      expect(listVotes(earlier)).toEqual(before);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('rows are merged in the order in which they were cast, and the changes are counted', async () => {
  const { votes } = await readVotes(table(['a,X,1', 'a,Y,1', 'b,X,-1']));
  const cast = (person, statement, stance) => ({ person, statement, stance });
  const merged = await mergeVotes(
    votes,
    [cast('a', 'x.', -1), cast('b', 'X', 0), cast('c', 'W', 1), cast('c', 'W', -1), cast('c', 'I rent', 1)],
    { metaStatements: ['I rent', 'I own'] },
  );
  expect(listVotes(merged)).toEqual(['a|X|-1', 'a|Y|1', 'c|W|-1']);
  expect(merged.changes).toEqual({ people: 1, statements: 1, added: 1, changed: 1, withdrawn: 1 });
  expect(merged.groups).toEqual([{ person: 'c', attribute: 'I rent', group: 'Agree' }]);
  await refused(mergeVotes(votes, [cast('a', 'X', 7)]), /Vote 1/);
});
