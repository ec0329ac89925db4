import { expect, test } from '@jest/globals';
import { Field, FixedSizeList, Float32, Float64, List, Table, tableToIPC, vectorFromArray } from 'apache-arrow';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { readBeliefVectors, readGroups, readLines, readPairs, readSimilarityPairs } from '../src/index.js';
import { file, refused } from './scratch.js';

test('groups read alike from a long and a wide table', async () => {
  const long = await readGroups(
    file('a.csv', 'person,attribute,group\nb,Party,green\n007,Faith,None\n007,party,Green\nc,Party,Green\n'),
  );
  expect(long.map((row) => Object.values(row).join())).toEqual([
    '007,Faith,None',
    'b,Party,Green',
    'c,Party,Green',
    '007,Party,Green',
  ]);
  expect(await readGroups(file('a.csv', 'Party;ID;Faith\nGreen;007;None\nGreen;c;NA\nGreen;b;\n'))).toEqual(long);
  await refused(readGroups(file('a.csv', 'person,group\na,X\na,Y')), /row 3.*both "X" and "Y"/);
});

test('pairs and lines keep their order', async () => {
  expect(await readPairs(file('a.csv', 'Statement,Person\nY,b\nX,007\nY,b'))).toEqual({
    person: ['b', '007', 'b'],
    statement: ['Y', 'X', 'Y'],
  });
  await refused(readPairs(file('a.csv', 'person,statement\na,')), /row 2: "statement" is blank/);
  expect(await readLines(file('a.txt', '\ufeffone, two \r\n\r\nthree\r\n\r\n'))).toEqual(['one, two', '', 'three']);
  await refused(readLines(file('a.txt', '\n')), /empty/);
});

test('similarity pairs read with and without a header', async () => {
  for (const text of ['a,b,4.5\nc,d,1', 'score;sentence1;sentence2\n4,5;a;b\n1;c;d']) {
    expect(await readSimilarityPairs(file('a.csv', text))).toEqual({
      first: ['a', 'c'],
      second: ['b', 'd'],
      score: [4.5, 1],
    });
  }
  for (const text of ['a,b,1\nc,d,high\ne,f,2', 'a,b,\nc,d,1\ne,f,2']) {
    await refused(readSimilarityPairs(file('a.csv', text)), /row [12].*two sentences and a score/);
  }
});

const statements = [
  { id: '8', text: 'Parks' },
  { id: '3', text: 'Buses' },
];
const statement = ['buses.', 'Parks', 'Other', 'Buses', 'Parks'];
const stance = ['agree', 'disagree', 'agree', 'disagree', 'agree'];
const vector = [
  [5, 6],
  [3, 4],
  [0, 0],
  [7, -8],
  [0.1, 2],
];
const arrow = (type) =>
  tableToIPC(
    new Table({
      statement: vectorFromArray(statement),
      stance: vectorFromArray(stance),
      vector: vectorFromArray(vector, type),
    }),
    'file',
  );

test.each([
  ['fixed.arrow', arrow(new FixedSizeList(2, new Field('item', new Float32())))],
  ['list.arrow', arrow(new List(new Field('item', new Float64())))],
  [
    'a.parquet',
    new Uint8Array(
      parquetWriteBuffer({
        columnData: Object.entries({ statement, stance, vector }).map(([name, data]) => ({ name, data })),
      }),
    ),
  ],
  [
    'a.csv',
    `statement,stance,embedding\n${vector.map((values, i) => `${statement[i]},${stance[i]},[ ${values.join(' ')}]`).join('\n')}`,
  ],
])('vectors from %s come in the order of beliefs', async (name, content) => {
  expect(await readBeliefVectors(file(name, content), statements)).toEqual({
    count: 4,
    dimensions: 2,
    values: Float32Array.of(0.1, 2, 3, 4, 5, 6, 7, -8),
  });
});

test.each([
  ['Parks,agree,1 2', /lacks a vector for 2 statements, such as "Parks"/],
  ['Parks,agree,1 2\nParks,disagree,1', /row 3.*1 numbers/],
  ['Parks,agree,1 2\nParks,agree,1 3', /row 3.*another vector/],
  ['Parks,agree,[1 ... 2]', /finite numbers/],
  ['Parks,maybe,1', /not a stance/],
])('vectors %j are refused', (rows, message) =>
  refused(readBeliefVectors(file('a.csv', `statement,stance,vector\n${rows}`), statements), message),
);
