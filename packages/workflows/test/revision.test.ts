import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, jest, test } from '@jest/globals';
import { COMMITS, mockHub } from '../../encoder/test/mock-hub.js';
import { folderOf } from '../../encoder/test/references.js';
import { embed, openSpace, train } from '../src/space/index.js';

const VOTES = fileURLToPath(new URL('../../../examples/simulated-votes.csv', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'revision-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test('a named revision is the one that runs, and the space records its commit', async () => {
  jest.replaceProperty(process, 'env', { HF_HOME: scratch, HF_ENDPOINT: (await mockHub()).url });
  const [out, texts] = ['space', 'texts.txt'].map((name) => join(scratch, name));
  await train(VOTES, { model: 'tiny/bert', revision: 'v2', recipe: 'paper', epochs: 1, out });
  expect((await openSpace(out)).settings).toMatchObject({ model: 'tiny/bert@v2', modelCommit: COMMITS.v2 });
  writeFileSync(texts, 'More parks\n');
  expect(await embed('tiny/bert', texts, { revision: 'v2' })).toEqual(await embed(folderOf('mpnet'), texts));
  await expect(embed(out, texts, { revision: 'v2' })).rejects.toThrow(/`revision`.*Hugging Face id/);
});
