import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Votes, voteColumns } from '@beliefspace/core';
import { type FolderOptions, writeFolderAtomic } from '@beliefspace/data';
import { type Model, saveModel } from '@beliefspace/encoder';
import { tableToIPC } from 'apache-arrow';
import type { Space } from '../space.js';
import { ENCODER, ENCODER_WEIGHTS, FORMAT_VERSION, hashFile, MANIFEST, type Manifest } from './manifest.js';
import { stanceModelToJson } from './stance-model.js';
import { groupsTable, vectorsTable, votesTables } from './tables.js';

export function hashVotes(votes: Votes): string {
  const hash = createHash('sha256').update(JSON.stringify([votes.people, votes.statements.map(({ text }) => text)]));
  for (const column of Object.values(voteColumns(votes))) hash.update(column);
  return hash.digest('hex');
}

export function spaceFolder(overwrite?: boolean): FolderOptions {
  return { overwrite, marker: MANIFEST, outputs: [ENCODER, 'untuned.arrow'] };
}

/** Writes the whole folder or nothing. */
export function saveSpace(dir: string, space: Space, encoder: Model | undefined, overwrite?: boolean): Promise<void> {
  return writeFolderAtomic(dir, spaceFolder(overwrite), async (draft) => {
    const { settings, dataHash, template, untunedBeliefs } = space;
    const manifest: Manifest = { formatVersion: FORMAT_VERSION, settings, dataHash, template, files: {} };
    const write = async (name: string, content: string | Uint8Array): Promise<void> => {
      await writeFile(join(draft, name), content);
      manifest.files[name] = await hashFile(join(draft, name));
    };
    const tables = {
      ...votesTables(space.votes),
      groups: groupsTable(space.groups),
      beliefs: vectorsTable(space.beliefs),
      ...(untunedBeliefs && { untuned: vectorsTable(untunedBeliefs) }),
    };
    for (const [name, table] of Object.entries(tables)) await write(`${name}.arrow`, tableToIPC(table, 'file'));
    await write('stance-model.json', stanceModelToJson(space.stanceModel));
    if (encoder) {
      await saveModel(encoder, join(draft, ENCODER));
      manifest.files[ENCODER_WEIGHTS] = await hashFile(join(draft, ENCODER_WEIGHTS));
    }
    await writeFile(join(draft, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  });
}
