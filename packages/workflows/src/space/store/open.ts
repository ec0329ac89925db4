import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import { loadModel, type Model } from '@beliefspace/encoder';
import { type Table, tableFromIPC } from 'apache-arrow';
import type { Space } from '../space.js';
import { ENCODER, ENCODER_WEIGHTS, readManifest, verifiedPath } from './manifest.js';
import { stanceModelFrom } from './stance-model.js';
import { groupsFrom, vectorsFrom, votesFrom } from './tables.js';

/** Reads a folder that `train` wrote, apart from its encoder. */
export async function openSpace(dir: string): Promise<Space> {
  const manifest = await readManifest(dir);
  const read = async (name: string): Promise<Buffer> => readFile(await verifiedPath(dir, manifest, name));
  const table = async (name: string): Promise<Table> => tableFromIPC(await read(`${name}.arrow`));
  return {
    settings: manifest.settings,
    dataHash: manifest.dataHash,
    template: manifest.template,
    votes: votesFrom({
      votes: await table('votes'),
      people: await table('people'),
      statements: await table('statements'),
      ...(manifest.files['passes.arrow'] && { passes: await table('passes'), abstainers: await table('abstainers') }),
    }),
    groups: groupsFrom(await table('groups')),
    beliefs: vectorsFrom(await table('beliefs')),
    untunedBeliefs: manifest.files['untuned.arrow'] ? vectorsFrom(await table('untuned')) : undefined,
    stanceModel: stanceModelFrom(String(await read('stance-model.json')), manifest.formatVersion),
  };
}

/** The folder of the space's encoder, once its weights are known to be as they were saved. */
export async function encoderFolder(dir: string): Promise<string> {
  const manifest = await readManifest(dir);
  if (!manifest.files[ENCODER_WEIGHTS]) {
    throw new InputError(
      'This space was built from ready-made vectors, so it has no encoder for new texts. ' + 'Give their vectors with ',
      option('vectors'),
      ', or use statements that have votes.',
    );
  }
  await verifiedPath(dir, manifest, ENCODER_WEIGHTS);
  return join(dir, ENCODER);
}

export const openEncoder = async (dir: string): Promise<Model> => loadModel(await encoderFolder(dir));
