import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type JobOptions } from '@beliefspace/core';
import { openRepository } from '../hub/repository.js';
import { loadRuntime } from '../run/runtime.js';
import { CONFIG_FILE, type Json, type ModelFiles, readJson, requireFile } from './files.js';

const ID_AND_REVISION = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@(\w[\w.-]*(?:\/\w[\w.-]*)*))?$/;

function openFolder(folder: string): ModelFiles {
  return {
    source: folder,
    folder,
    find: async (name) => (existsSync(join(folder, name)) ? join(folder, name) : undefined),
    missing: (name, remedy) => new InputError(`${folder} has no ${name}. ${remedy}`),
  };
}

function openSource(source: string, job: JobOptions): ModelFiles | Promise<ModelFiles> {
  if (existsSync(source)) return openFolder(source);
  const [, id, revision = 'main'] = (typeof source === 'string' && ID_AND_REVISION.exec(source)) || [];
  if (id) return openRepository(id, revision, job);
  throw new InputError(`There is no folder ${source}. Give a model's folder or its id.`);
}

/** The files and the `config.json` of a folder, or of a Hugging Face id with an optional `@revision`. */
export async function openModel(source: string, job: JobOptions): Promise<{ files: ModelFiles; config: Json }> {
  // Nothing is downloaded for a machine that cannot run it.
  await loadRuntime();
  const opened = await openSource(source, job);
  const files: ModelFiles = {
    ...opened,
    async find(name) {
      // A model's own files name further files, and must not reach beyond its folder.
      if (name.split(/[\\/]/).includes('..')) throw new InputError(`${source} names ${name}, which lies outside it.`);
      return opened.find(name);
    },
  };
  return { files, config: await readJson(await requireFile(files, CONFIG_FILE)) };
}
