import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError, option, type Vectors } from '@beliefspace/core';
import { type Table, tableFromIPC } from 'apache-arrow';
import type { Space } from '../space.js';
import { migrateStanceModel } from './earlier-formats.js';
import { ENCODER, ENCODER_WEIGHTS, readManifest, verifiedPath } from './manifest.js';
import { PRIOR_TABLES, stanceModelFrom } from './stance-model.js';
import { groupsFrom, vectorsFrom, votesFrom } from './tables.js';

/** Reads a folder that `train` wrote, apart from its encoder. */
export async function openSpace(dir: string): Promise<Space> {
  const manifest = await readManifest(dir);
  const read = async (name: string): Promise<Buffer> => readFile(await verifiedPath(dir, manifest, name));
  const table = async (name: string): Promise<Table> => tableFromIPC(await read(`${name}.arrow`));
  const vectorsIfAny = async (name: string): Promise<Vectors | undefined> =>
    manifest.files[`${name}.arrow`] ? vectorsFrom(await table(name)) : undefined;
  const { formatVersion, settings, dataHash, template, setAside = {} } = manifest;
  const votes = votesFrom({
    votes: await table('votes'),
    people: await table('people'),
    statements: await table('statements'),
    ...(manifest.files['passes.arrow'] && { passes: await table('passes'), abstainers: await table('abstainers') }),
  });
  const beliefs = vectorsFrom(await table('beliefs'));
  const json = String(await read('stance-model.json'));
  const priorVectors = (await Promise.all(PRIOR_TABLES.map(vectorsIfAny))).filter((vectors) => vectors !== undefined);
  const sources = Object.entries(manifest.textModels ?? {}).map(([role, source]) => [
    role,
    source.startsWith('./') ? resolve(dir, source) : source,
  ]);
  return {
    settings,
    dataHash,
    template,
    votes,
    groups: groupsFrom(await table('groups')),
    beliefs,
    untunedBeliefs: await vectorsIfAny('untuned'),
    stanceModel:
      formatVersion < 3 ? migrateStanceModel(json, formatVersion, votes, beliefs) : stanceModelFrom(json, priorVectors),
    textModels: Object.fromEntries(sources),
    setAside,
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
