import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { loadVotes } from '../src/check/index.js';
import { openSpace } from '../src/space/store/open.js';
import { saveSpace } from '../src/space/store/save.js';

const scratch = mkdtempSync(join(tmpdir(), 'stored-votes-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test('a space keeps passes, authors and attributes, and an older one opens without them', async () => {
  const old = await openSpace(fileURLToPath(new URL('fixtures/space-v2', import.meta.url)));
  expect(old.votes.passes).toBeUndefined();
  expect(Object.keys(old.votes.statements[0])).not.toContain('author');

  const rows = ['a,Buses,agree,b', 'b,Buses,pass,b', 'b,Trams,disagree,', 'c,Trams,pass,', 'a,I am old,agree,'];
  writeFileSync(join(scratch, 'votes.csv'), ['person,statement,vote,author', ...rows].join('\n'));
  const { votes, groups } = await loadVotes(join(scratch, 'votes.csv'), { metaStatements: ['I am *'] });
  await saveSpace(join(scratch, 'space'), { ...old, votes, groups }, undefined);
  const opened = await openSpace(join(scratch, 'space'));
  expect(opened.votes.statements).toEqual([
    { id: '0', text: 'Buses', author: 'b' },
    { id: '1', text: 'Trams' },
  ]);
  expect(opened.votes.passes).toEqual({
    person: Int32Array.of(1, 2),
    statement: Int32Array.of(0, 1),
    abstainers: ['c'],
  });
  expect(opened.groups).toEqual([{ person: 'a', attribute: 'I am old', group: 'Agree' }]);
});
