import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { assertFolderWritable, writeFileAtomic, writeFolderAtomic } from '../src/index.js';
import { folder, refused } from './scratch.js';

const contents = (dir) =>
  Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(`${dir}/${name}`, 'utf8')]));
const write = async (draft) => writeFileSync(`${draft}/mark`, 'new');

test("an earlier output is replaced only when asked, and the user's files in it stay", async () => {
  const root = folder({ 'out/mark': 'old', 'out/stale': 'old', 'out/notes': 'mine' });
  await refused(writeFolderAtomic(`${root}/out`, { marker: 'mark' }, write), /`overwrite`/);
  await writeFolderAtomic(`${root}/out`, { marker: 'mark', overwrite: true, outputs: ['stale'] }, write);
  expect(contents(`${root}/out`)).toEqual({ mark: 'new', notes: 'mine' });
  expect(readdirSync(root)).toEqual(['out']);
});

test('another folder or a file is never replaced', async () => {
  const dir = folder({ thesis: 'mine' });
  await refused(writeFolderAtomic(dir, { marker: 'mark', overwrite: true }, write), /holds other files/);
  await refused(assertFolderWritable(`${dir}/thesis`, { marker: 'mark', overwrite: true }), /is a file/);
  await refused(writeFileAtomic(dir, 'x'), /is a folder/);
  expect(contents(dir)).toEqual({ thesis: 'mine' });
});

test('a failed write leaves everything as it was', async () => {
  const root = folder({ 'out/mark': 'old' });
  const fail = () => {
    throw new Error('stopped');
  };
  const options = { marker: 'mark', overwrite: true };
  await expect(writeFolderAtomic(`${root}/out`, options, (draft) => write(draft).then(fail))).rejects.toThrow(
    'stopped',
  );
  await expect(writeFileAtomic(`${root}/out/mark`, { [Symbol.iterator]: () => ({ next: fail }) })).rejects.toThrow(
    'stopped',
  );
  expect([readdirSync(root), contents(`${root}/out`)]).toEqual([['out'], { mark: 'old' }]);
});

test('missing folders are made', async () => {
  const root = folder({ a: '' });
  await writeFolderAtomic(`${root}/b/c`, { marker: 'mark' }, write);
  await writeFileAtomic(`${root}/d/e`, 'text');
  expect([contents(`${root}/b/c`), contents(`${root}/d`)]).toEqual([{ mark: 'new' }, { e: 'text' }]);
});

test('what was private stays private', async () => {
  const root = folder({ page: 'old' });
  chmodSync(`${root}/page`, 0o600);
  mkdirSync(`${root}/out`, { mode: 0o700 });
  await writeFileAtomic(`${root}/page`, 'new');
  await writeFolderAtomic(`${root}/out`, { marker: 'mark' }, write);
  expect(readdirSync(root).map((name) => [name, statSync(`${root}/${name}`).mode & 0o777])).toEqual([
    ['out', 0o700],
    ['page', 0o600],
  ]);
});
