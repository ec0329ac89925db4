import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withTable } from '../src/index.js';
import { codeRows } from '../src/table/coded-rows.js';
import { file } from './scratch.js';
import { delimited } from './writers.js';

/** The rows with their numbers, or the message of the refusal. Papa Parse alone is the reference. */
function read(path, scans) {
  return withTable(path, {}, async (table) => {
    const rows = [];
    const source = scans === 'only' ? { ...table, rows: undefined } : scans ? table : { ...table, plain: undefined };
    for await (const { count, numbers, codes, texts, uncoded } of codeRows(source, [0, 1], 2)) {
      for (let row = 0; row < count; row++)
        rows.push([numbers[row], texts[0][codes[0][row]], texts[1][codes[1][row]], Number(uncoded(row)) || 0].join());
    }
    return rows.join('\n');
  }).catch((error) => error.message);
}

const cell = fc.string({ unit: fc.constantFrom(...'ab01 ,;\t"\n\ré公'), maxLength: 9 });

test('scanned bytes give the rows that parsed text gives, however irregular', () => {
  const quoted = fc.tuple(cell, cell, cell).map((row) => delimited([row], ',', ''));
  const line = fc.oneof(
    { arbitrary: quoted, weight: 8 },
    cell,
    fc.constantFrom('', ',,', 'id,text,n', ' , ,', 'a, "b,c",1'),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 6 }), fc.constantFrom('\n', '\r\n', '\r'), async (lines, end) => {
      const path = file('a.csv', ['\ufeff"Our, title"', 'id,text,n', ...Array(8).fill('a,b,007'), ...lines].join(end));
      expect(await read(path, true)).toBe(await read(path, false));
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('a regular file of many pieces is scanned to its end, and a late fault is handed over', async () => {
  const rows = Array.from({ length: 12_000 }, (_, i) => [`p${i % 5000}`, `"é",\r\n${'x'.repeat(i % 67)}`, `${i}`]);
  const text = delimited([['id', 'text', 'n'], ...rows], ',', '\r\n');
  const path = file('a.csv', `${text},,\r\n`);
  expect(await read(path, 'only')).toBe(await read(path, false));
  for (const ending of ['id,text,n\na,b,1', 'a,b', 'a,"b', Buffer.of(97, 44, 233, 44, 49)]) {
    const changed = file('a.csv', Buffer.concat([Buffer.from(text), Buffer.from(ending)]));
    expect(await read(changed, true)).toBe(await read(changed, false));
  }
});
