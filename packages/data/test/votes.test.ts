import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fileKind, limits, readVotes, statementIdentity } from '../src/index.js';
import { file, fixture, folder, listVotes, refused, shared, testShared } from './scratch.js';
import { delimited, writers } from './writers.js';

const read = (text, options?) => readVotes(file('votes.csv', text), options);
const HEADER = 'person,statement,vote\n';
const SPELLINGS = [
  ['-1', '0', '1'],
  ['−1', '0.0', '+1'],
  ['Disagree', 'pass', 'AGREE'],
  ['con', 'tie', 'pro'],
  ['no', '', 'yes'],
  ['FALSE', 'NA', 'True'],
];

test('any layout, order, spelling and format gives the same votes', () => {
  const people = ['007', '7', '10', 'Zoë', '__proto__'];
  const texts = ['Taxes, "all" of them', 'constructor', '公园'];
  const grid = fc.array(fc.constantFrom(-1, 0, 1), { minLength: 13, maxLength: 13 }).map((rest) => [1, -1, ...rest]);
  const order = fc.shuffledSubarray([...Array(15).keys()], { minLength: 15 });
  const choices = [fc.constantFrom(...SPELLINGS), fc.constantFrom(...Object.keys(writers))];
  return fc.assert(
    fc.asyncProperty(grid, order, ...choices, async (stances, cells, words, name) => {
      const triple = (cell, spell) => [people[Math.floor(cell / 3)], texts[cell % 3], spell[stances[cell] + 1]];
      const clean = await read(HEADER + delimited(stances.map((_, cell) => triple(cell, SPELLINGS[0]))));
      const wanted = stances.flatMap((stance, cell) => (stance ? [triple(cell, SPELLINGS[0]).join('|')] : []));
      expect(listVotes(clean).sort()).toEqual(wanted.sort());
      const long = [['Stance', 'Statement Text ', 'USER_ID'], ...cells.map((cell) => triple(cell, words).reverse())];
      const matrix = [
        ['id', ...texts],
        ...people.map((id, row) => [id, ...texts.map((_, i) => words[stances[3 * row + i] + 1])]).reverse(),
      ];
      for (const rows of [long, matrix]) {
        const other = await readVotes(file(name, writers[name](rows)));
        expect([listVotes(other), other.votes.people, other.votes.statements]).toEqual([
          listVotes(clean),
          clean.votes.people,
          clean.votes.statements,
        ]);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('revotes, conflicts and duplicates follow the rule, and every row is counted', () => {
  const row = fc.tuple(
    fc.constantFrom('a', 'b'),
    fc.constantFrom('X is', 'x  is.', 'Y'),
    fc.constantFrom(-1, 0, 1),
    fc.nat(2),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 14 }), async (drawn) => {
      const rows = [...drawn, ['c', 'Y', -1, 0]];
      const standing = rows.filter(
        ([p, s, v, t]) =>
          v &&
          !rows.some((other) => other[0] === p && other[1][0].toUpperCase() === s[0].toUpperCase() && other[3] > t),
      );
      const keys = new Set(standing.map(([p, s, v]) => `${p}|${s[0].toUpperCase()}|${v}`));
      const wanted = [...keys].filter((key) => !keys.has(key.replace(/-?1$/, (v) => String(-v))));
      const result = await read(`person,statement,vote,timestamp\n${rows.join('\n')}`);
      expect(listVotes(result).map((vote) => vote.replace(/x +is\.?/i, 'X'))).toEqual(wanted.sort());
      expect(Object.values(result.summary.leftOut).reduce((a, b) => a + b, result.summary.votes)).toBe(rows.length);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('without times, opposite votes cancel, and duplicates take the commoner wording', async () => {
  const result = await read(
    `${HEADER}a,Cafés,1\na,Cafés,-1\nb,CAFÉS!,1\nb,Cafe\u0301s,1\nc,Cafés,1\nd,Cafés,0\nd,Cafés,-1\ne,Cafés,\n`,
  );
  expect(listVotes(result)).toEqual(['b|Cafés|1', 'c|Cafés|1', 'd|Cafés|-1']);
  expect(result.summary).toMatchObject({
    mergedStatements: 1,
    leftOut: { conflicts: 2, repeats: 1, passes: 1, blanks: 1 },
  });
  expect(statementIdentity('Raise it by 1.5%')).not.toBe(statementIdentity('Raise it by 15%'));
});

test('times have zones, and one that is ambiguous matters only where a vote changed', async () => {
  const timed = (...rows) => read(`person,statement,vote,date\n${rows.join('\n')}`);
  expect(listVotes(await timed('a,X,1,2024-01-02T01:00:00+02:00', 'a,X,-1,1.1.2024 23:30'))).toEqual(['a|X|-1']);
  expect(listVotes(await timed('a,X,1,01/02/2024', 'a,X,1,02/01/2024'))).toEqual(['a|X|1']);
  await refused(timed('a,X,1,01/02/2024', 'a,X,-1,02/01/2024'), /row 2.*01\/02\/2024/);
  // The day 13 settles which comes first.
  expect(listVotes(await timed('a,X,1,01/02/2024', 'a,X,-1,02/01/2024', 'b,X,1,13/01/2024'))[0]).toBe('a|X|1');
  expect(listVotes(await timed('a,X,1,01/02/2024', 'a,X,-1,02/01/2024', 'b,X,1,01/13/2024'))[0]).toBe('a|X|-1');
  expect(listVotes(await timed('a,X,1,1/13/2024 1:05 PM', 'a,X,-1,1/13/2024 12:30 PM'))).toEqual(['a|X|1']);
  await refused(timed('a,X,1,01.13.2024', 'a,X,-1,02.01.2024'), /01.13.2024/);
});

test('only 1 and 0 is ambiguous until an option says what 0 is', async () => {
  for (const text of [`${HEADER}a,X,1\na,Y,0\n`, 'person,X,Y\na,1,0\n']) {
    await refused(read(text), /`disagree: "0"` or `pass: "0"`/);
    expect(listVotes(await read(text, { disagree: ['0'] }))).toEqual(['a|X|1', 'a|Y|-1']);
    expect(listVotes(await read(text, { pass: ['0'] }))).toEqual(['a|X|1']);
  }
});

test('options name the columns and the values', async () => {
  const text = 'who,what,score\na,X,5\na,Y,1\nb,X,3\n';
  await refused(read(text), /`statementColumn`/);
  const columns = { personColumn: 'WHO', statementColumn: 'what', voteColumn: 'score' };
  await refused(read(text, { ...columns, agree: ['4', '5'] }), /row 3, column "score": "1" is not a vote/);
  expect(listVotes(await read(text, { ...columns, agree: ['4', '5'], disagree: ['1', '2'], pass: ['3'] }))).toEqual([
    'a|X|1',
    'a|Y|-1',
  ]);
});

test('a matrix without ids has its rows numbered, and similar ids are reported', async () => {
  for (const text of ['X,Y\n1,-1\n1,\n', 'Timestamp,X,Y\nnoon,1,-1\nnoon,1,\n']) {
    expect(listVotes(await read(text))).toEqual(['1|X|1', '1|Y|-1', '2|X|1']);
  }
  expect((await read(`${HEADER}bob,X,1\nBOB,X,-1\nAnn,X,1`)).summary).toMatchObject({
    people: 3,
    similarIds: [['bob', 'BOB']],
  });
});

test('a survey export gives its questions as statements', async () => {
  expect(listVotes(await readVotes(fixture('labelled.sav')))).toEqual([
    'a|Cafés need terraces|-1',
    'a|Taxes should rise|1',
    'b|Taxes should rise|-1',
  ]);
  const qualtrics = await read(
    'StartDate,Finished,ResponseId,Q1,Q2,Q3\nStart Date,Finished,Response ID,Taxes should rise,Parks matter,Why?\n' +
      '2024-01-01,True,R_1,Strongly agree,Somewhat disagree,Because\n2024-01-01,True,R_2,Agree,,\n',
  );
  expect(listVotes(qualtrics)).toEqual(['R_1|Parks matter|-1', 'R_1|Taxes should rise|1', 'R_2|Taxes should rise|1']);
  expect(qualtrics.summary.ignoredColumns).toEqual(['StartDate', 'Finished', 'Q3']);
});

test.each([
  [HEADER, /holds no vote/],
  [`${HEADER}a,X,maybe`, /row 2, column "vote": "maybe"/],
  [`${HEADER},X,1`, /row 2: "person" is blank/],
  ['person,vote\na,1', /no column "statement"/],
  ['person,statement,vote,VOTE ,vote\na,X,1,1,1', /3 columns named "vote"/],
  ['person,X,Y\na,1,-1\na,1,1', /row 3.*one row per person/],
  ['person,X,,Y\na,1,1,-1', /column 3 has votes and no heading/],
  ['person,X,Y,kids\na,1,-1,1\nb,1,1,2', /row 3, column "kids".*`ignoreColumns`/],
  [`${HEADER}a,${'x'.repeat(limits.statementLength + 1)},1`, /row 2.*limit is 10000/],
])('bad file %# is refused', (text, message) => refused(read(text), message));

test('votes are told from panels', async () => {
  const kinds = [
    `${HEADER}a,X,1`,
    'id,X,Y\na,1,-1',
    'id,wave,vote,y\na,1,1,0',
    'id,year,x,y\na,1,1,1\na,2,1,1',
    'x,y\n1,5\n7,2',
  ];
  expect(await Promise.all(kinds.map((text) => fileKind(file('a.csv', text))))).toEqual([
    'votes',
    'votes',
    'panel',
    'panel',
    'panel',
  ]);
});

describe('Polis', () => {
  const files = {
    'comments.csv': 'comment-id,moderated,comment-body\n5,1,Parks\n3,0,Buses\n4,-1,Spam\n9,1,parks.\n',
    'votes.csv':
      'timestamp,comment-id,voter-id,vote\n9,5,10,-1\n1,5,10,1\n2,4,10,1\n3,3,2,1\n4,3,10,0\n5,9,2,1\n6,5,2,1\n',
    'participants-votes.csv': 'participant,group-id,n-votes,3,4,5,9\n2,,3,1,,1,1\n10,1,3,0,1,-1,\n',
  };

  test.each(['', 'votes.csv', 'participants-votes.csv'])('an export reads from "%s"', async (name) => {
    const result = await readVotes(`${folder(files)}/${name}`);
    expect(listVotes(result)).toEqual(['2|Buses|1', '2|Parks|1', '10|Parks|-1']);
    expect(result.votes.statements.map(({ id }) => id)).toEqual(['3', '5']);
    expect(result.groups).toEqual([{ person: '10', attribute: 'Opinion group', group: '1' }]);
    expect(result.summary.leftOut).toMatchObject({ rejected: 1, passes: 1, repeats: 1 });
  });

  test('a matrix that R or pandas saved again reads the same, and a mangled id is refused', async () => {
    const saved = (text) =>
      readVotes(folder({ 'comments.csv': files['comments.csv'], 'participants-votes.csv': text }));
    const text =
      ',participant,group.id,n.votes,X3,X4,X5,X9,note\n0,2,NA,3,1.0,NA,1.0,1.0,\n1,10,1.0,3,0.0,1.0,-1.0,NA,ok\n';
    const result = await saved(text);
    expect([listVotes(result), result.groups[0].group]).toEqual([['2|Buses|1', '2|Parks|1', '10|Parks|-1'], '1']);
    await refused(saved(files['participants-votes.csv'].replace(',3,4,', ',three,4,')), /comment-id "three"/);
  });

  test('a missing part is named', async () => {
    await refused(readVotes(file('votes.csv', files['votes.csv'])), /comments.csv/);
    await refused(readVotes(folder({ 'comments.csv': files['comments.csv'] })), /no Polis export/);
    await refused(
      readVotes(folder({ ...files, 'comments.csv': 'comment-id,comment-body\n5,Parks' })),
      /comment-id "4" is not in/,
    );
  });

  testShared('real exports read alike from both files, with the reference counts', async () => {
    const reference = JSON.parse(readFileSync(`${shared}reference/stance-baselines.json`, 'utf8'));
    for (const name of readdirSync(`${shared}data/polis`)) {
      const whole = await readVotes(`${shared}data/polis/${name}`);
      const matrix = await readVotes(`${shared}data/polis/${name}/participants-votes.csv`);
      expect(listVotes(whole).join() === listVotes(matrix).join()).toBe(true);
      // The reference counts statements about the voter too.
      const { statements, votes, metaStatements, leftOut } = whole.summary;
      const counts = { statements: statements + metaStatements.length, votes: votes + leftOut.onMetaStatements };
      if (reference[name]) expect(reference[name]).toMatchObject(counts);
    }
  });
});
