import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, cp, link, mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError, type Votes, voteColumns } from '@beliefspace/core';
import { assertFolderWritable, type FolderOptions, writeFolderAtomic } from '@beliefspace/data';
import { type Model, saveModel } from '@beliefspace/encoder';
import { tableToIPC } from 'apache-arrow';
import type { Space } from '../space.js';
import {
  ENCODER,
  ENCODER_WEIGHTS,
  FORMAT_VERSION,
  hashFile,
  isSpace,
  MANIFEST,
  type Manifest,
  readManifest,
  TEXT_MODELS,
} from './manifest.js';
import { PRIOR_TABLES, stanceModelToJson } from './stance-model.js';
import { groupsTable, vectorsTable, votesTables } from './tables.js';

export function hashVotes(votes: Votes): string {
  const hash = createHash('sha256').update(JSON.stringify([votes.people, votes.statements.map(({ text }) => text)]));
  for (const column of Object.values(voteColumns(votes))) hash.update(column);
  return hash.digest('hex');
}

const spaceFolder = (overwrite?: boolean): FolderOptions => ({
  overwrite,
  marker: MANIFEST,
  outputs: [
    ENCODER,
    ...TEXT_MODELS,
    ...['untuned', 'passes', 'abstainers', ...PRIOR_TABLES].map((name) => `${name}.arrow`),
  ],
});

/** Throws what `saveSpace` would about the folder. Call it before long work. */
export async function assertReplaceable(out: string, overwrite?: boolean): Promise<void> {
  await assertFolderWritable(out, spaceFolder(overwrite));
  if (!isSpace(out)) return;
  await readManifest(out).catch(() => {
    throw new InputError(
      `${out} has a ${MANIFEST} that this release cannot read, so it is not replaced. Name another folder.`,
    );
  });
}

/** A space's models never change, so a later space shares their files where both are on one disk. */
async function shareFolder(from: string, to: string): Promise<void> {
  await mkdir(to);
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    await (entry.isDirectory()
      ? shareFolder(source, target)
      : link(source, target).catch(() => copyFile(source, target)));
  }
}

const copyModel = (from: string, to: string): Promise<void> =>
  cp(from, to, { recursive: true, dereference: true, filter: (path) => basename(path) !== '.git' });

/** Writes the whole folder or nothing. `encoder` is a model, or the folder of an earlier space whose models stay. */
export function saveSpace(
  dir: string,
  space: Space,
  encoder: Model | string | undefined,
  overwrite?: boolean,
): Promise<void> {
  return writeFolderAtomic(dir, spaceFolder(overwrite), async (draft) => {
    const { settings, dataHash, template, untunedBeliefs, setAside } = space;
    const textModels = { ...space.textModels };
    for (const role of TEXT_MODELS) {
      const source = textModels[role];
      if (!source || !existsSync(source)) continue;
      await (typeof encoder === 'string' ? shareFolder : copyModel)(source, join(draft, role));
      textModels[role] = `./${role}`;
    }
    const manifest: Manifest = {
      formatVersion: FORMAT_VERSION,
      settings,
      dataHash,
      template,
      textModels,
      setAside,
      files: {},
    };
    const write = async (name: string, content: string | Uint8Array): Promise<void> => {
      await writeFile(join(draft, name), content);
      manifest.files[name] = await hashFile(join(draft, name));
    };
    const priorVectors = space.stanceModel.votes?.model.vectors ?? [];
    const tables = {
      ...votesTables(space.votes),
      groups: groupsTable(space.groups),
      beliefs: vectorsTable(space.beliefs),
      ...(untunedBeliefs && { untuned: vectorsTable(untunedBeliefs) }),
      ...Object.fromEntries(priorVectors.map((vectors, i) => [PRIOR_TABLES[i], vectorsTable(vectors)])),
    };
    for (const [name, table] of Object.entries(tables)) await write(`${name}.arrow`, tableToIPC(table, 'file'));
    await write('stance-model.json', stanceModelToJson(space.stanceModel));
    if (typeof encoder === 'string') {
      const hash = (await readManifest(encoder)).files[ENCODER_WEIGHTS];
      if (hash) await shareFolder(join(encoder, ENCODER), join(draft, ENCODER));
      manifest.files[ENCODER_WEIGHTS] = hash;
    } else if (encoder) {
      await saveModel(encoder, join(draft, ENCODER));
      manifest.files[ENCODER_WEIGHTS] = await hashFile(join(draft, ENCODER_WEIGHTS));
    }
    await writeFile(join(draft, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  });
}
