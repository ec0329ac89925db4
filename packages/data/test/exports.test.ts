import { describe, expect, test } from '@jest/globals';
import { Dictionary, Int32, Table, TimestampMillisecond, tableToIPC, vectorFromArray } from 'apache-arrow';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { readPanel, readTable, readVotes } from '../src/index.js';
import { answers, file, folder, listItems, listVotes, refused } from './scratch.js';
import { sheetXml, workbook } from './writers.js';

const cellsOf = async (name, content) => (await readTable(file(name, content))).columns.map(({ cells }) => cells);
const votesOf = async (text, options?) => listVotes(await readVotes(file('votes.csv', text), options));

describe('pandas', () => {
  const parquet = (columns, index) =>
    file(
      'frame.parquet',
      new Uint8Array(
        parquetWriteBuffer({
          columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
          kvMetadata: [{ key: 'pandas', value: JSON.stringify({ index_columns: [index] }) }],
        }),
      ),
    );
  const matrix = { X: ['agree', 'disagree'], Y: ['disagree', 'pass'] };

  test.each([
    ['__index_level_0__', { __index_level_0__: [60, 59] }, [60, 59]],
    ['who', { who: ['b', 'a'] }, ['b', 'a']],
    [{ kind: 'range', name: null, start: 60, stop: 58, step: -1 }, {}, [60, 59]],
    [{ kind: 'range', name: null, start: 0, stop: 2, step: 1 }, {}, [0, 1]],
  ])('the index %j gives the ids', async (index, stored, [first, second]) => {
    const votes = listVotes(await readVotes(parquet({ ...matrix, ...stored }, index)));
    expect(votes.sort()).toEqual([`${first}|X|1`, `${first}|Y|-1`, `${second}|X|-1`].sort());
  });

  test('row numbers are no belief', async () => {
    const [a, b] = [1, 2].map((seed) => answers(0, 100, seed));
    const path = parquet({ a, b, __index_level_0__: answers(0, 100, 3) }, '__index_level_0__');
    expect(listItems(await readPanel(path))).toEqual(['a 0,100', 'b 0,100']);
  });
});

test("Arrow's dictionary-encoded times are times", async () => {
  const time = vectorFromArray([Date.UTC(2024, 0, 31)], new Dictionary(new TimestampMillisecond(), new Int32()));
  expect(await cellsOf('a.arrow', tableToIPC(new Table({ time }), 'file'))).toEqual([['2024-01-31']]);
});

describe('workbooks', () => {
  const styles =
    '<s><numFmts><numFmt numFmtId="164" formatCode="0.0%"/><numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts>' +
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/></cellXfs></s>';
  const read = (cells) =>
    cellsOf('a.xlsx', workbook({ Data: `${sheetXml([[...'abc']])}<row>${cells}</row>` }, { styles }));

  test('percentages are as they show', async () => {
    const cells = '<c s="1"><v>0.799</v></c><c s="2"><v>1</v></c><c s="3"><v>34</v></c>';
    expect(await read(cells)).toEqual([['79.9%'], ['100%'], ['34']]);
  });

  test('an inline text with a value is read once', async () => {
    const [value, text] = ['<v>yes</v>', '<is><t>yes</t></is>'];
    const cells = [value + text, text + value, value].map((inner) => `<c t="inlineStr">${inner}</c>`);
    expect(await read(cells.join(''))).toEqual([['yes'], ['yes'], ['yes']]);
  });

  test('a formula needs its value, which may be an empty text', async () => {
    await refused(read('<c><v>1</v></c><c><f>8-7</f><v/></c>'), /row 2: the formula in column 2 has no stored value/);
    expect(await read('<c><f>1-1</f><v>0</v></c><c t="str"><f>""</f><v></v></c>')).toEqual([['0'], [''], ['']]);
  });

  test('merged cells fill their range, and a merged title is no header', async () => {
    const rows = sheetXml([['Our survey'], ['id', 'x', 'y'], ['a', '1', '2'], ['', '3', ''], ['b', '4', '5']]);
    const merges = ['A3:A4', 'B4:C4', 'A1:C1'].map((range) => `<mergeCell ref="${range}"/>`).join('');
    expect(await cellsOf('a.xlsx', workbook({ Data: `${rows}<mergeCells count="3">${merges}</mergeCells>` }))).toEqual([
      ['a', 'a', 'b'],
      ['1', '3', '4'],
      ['2', '3', '5'],
    ]);
  });
});

test('a byte-order mark gives the encoding, and binary files are called that', async () => {
  const bytes = Buffer.from('\ufeffa\tb\r\ncafé\t公园\r\n', 'utf16le');
  for (const content of [bytes, Buffer.from(bytes).swap16()])
    expect(await cellsOf('a.txt', content)).toEqual([['café'], ['公园']]);
  await refused(cellsOf('a.csv', '%PDF-1.7\n1 0 obj'), /is a PDF, and not text/);
  await refused(cellsOf('a.csv', workbook({ Data: '' })), /is a binary file/);
});

describe('revotes and names', () => {
  const timed = (first, second) =>
    votesOf(`person,statement,vote,date\na,Free buses.,1,${first}\na,Free buses,-1,${second}`);

  test('the later vote stays across spellings, and an impossible time wins nothing', async () => {
    expect(await timed('2024-01-01', '2024-02-29')).toEqual(['a|Free buses|-1']);
    for (const time of ['2024-02-45', '2023-02-29', '2024-04-00', '2024-03-01 25:00', '2024-03-01 10:75'])
      await refused(timed(time, '2024-03-10'), `row 2: the time "${time}"`);
  });

  test('two people may share a name, and the advice on a repeated id works', async () => {
    const text = 'Timestamp,Name,X,Y\n2024-01-02,Anna,1,1\n2024-01-01,Anna,-1,1\n';
    expect(await votesOf(text)).toEqual(['Anna|X|1', 'Anna|Y|1', 'Anna (2)|X|-1', 'Anna (2)|Y|1']);
    const byId = text.replace('Name', 'id');
    await refused(votesOf(byId), /`ignoreColumns: "id"`.*`timeColumn: "Timestamp"`/);
    expect(await votesOf(byId, { ignoreColumns: ['id'] })).toEqual(['1|X|1', '1|Y|1', '2|X|-1', '2|Y|1']);
    expect(await votesOf(byId, { timeColumn: 'Timestamp' })).toEqual(['Anna|X|1', 'Anna|Y|1']);
  });
});

describe('Polis', () => {
  const files = {
    'comments.csv':
      'comment-id,author-id,agrees,disagrees,is-meta,comment-body\n0,1,2,0,false,Buses\n1,0,0,1,false,Taxes\n2,0,1,0,true,I am over 65\n',
    'votes.csv': 'comment-id,voter-id,vote\n0,0,1\n0,1,1\n1,0,-1\n2,1,1\n0,2,0\n',
    'participants-votes.csv': 'participant,xid,group-id,n-votes,0,1,2\n0,ann,0,2,1,-1,\n1,,1,2,1,,1\n2,cy,1,1,0,,\n',
  };
  const VOTES = ['0|Buses|1', '0|Taxes|-1', '1|Buses|1'];

  test('a statement about the voter is an attribute, and who only passed keeps their group', async () => {
    const result = await readVotes(folder(files));
    expect([listVotes(result), result.groups.map((row) => Object.values(row).join())]).toEqual([
      VOTES,
      ['0,Opinion group,0', '1,Opinion group,1', '2,Opinion group,1', '1,I am over 65,Agree'],
    ]);
  });

  test("the database's sign is noticed in an export, and read in a dump", async () => {
    const inverted = { ...files, 'votes.csv': files['votes.csv'].replace(/-?1$/gm, (vote) => String(-vote)) };
    await refused(readVotes(folder(inverted)), /contradicts .*participants-votes.csv.*`agree: "-1"`/);
    const { 'participants-votes.csv': _, ...two } = inverted;
    await refused(readVotes(folder(two)), /contradicts .*comments.csv/);
    expect(listVotes(await readVotes(folder(inverted), { agree: ['-1'], disagree: ['1'] }))).toEqual(VOTES);
    expect(await votesOf('zid,pid,tid,vote,created\n5,0,0,-1,1\n5,0,1,1,2\n')).toEqual(['0|0|1', '0|1|-1']);
  });

  test('external ids name people and authors', async () => {
    const result = await readVotes(folder(files), { personColumn: 'xid' });
    expect(listVotes(result)).toEqual(['ann|Buses|1', 'ann|Taxes|-1', 'participant 1|Buses|1']);
    expect(result.votes.statements.map(({ author }) => author)).toEqual(['participant 1', 'ann']);
    expect(result.groups).toContainEqual({ person: 'ann', attribute: 'Opinion group', group: '0' });
  });

  test('marks of importance are no votes, and options that do nothing are refused', async () => {
    const dir = folder({ ...files, 'participant-importance.csv': 'participant,n-votes,n-important,0,1\n0,2,1,1,0\n' });
    expect(listVotes(await readVotes(dir))).toEqual(VOTES);
    await refused(readVotes(`${dir}/participant-importance.csv`), /marked as important/);
    await refused(readVotes(dir, { voteColumn: 'vote' }), /`voteColumn` does not apply/);
  });
});
