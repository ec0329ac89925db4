import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError } from '@beliefspace/core';

/** An encoder that the operator allows. Requests know it by `name` alone, since `source` may be a path. */
export interface AllowedModel {
  name: string;
  source: string;
}

export function allowedModels(sources: readonly string[]): AllowedModel[] {
  const models = sources.map((source) => {
    if (existsSync(source)) return { name: basename(resolve(source)), source: resolve(source) };
    if (/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(source)) return { name: source, source };
    throw new InputError(`--model: there is no folder ${source}. Give a model's folder or its Hugging Face id.`);
  });
  if (new Set(models.map(({ name }) => name)).size === models.length) return models;
  throw new InputError('--model: two models have the same name. Rename one of the folders.');
}
