import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import { Refusal } from './refusal.js';
import type { JobRequest } from './requests.js';

/** An encoder that the operator allows. Requests know it by `name` alone, since `source` may be a path. */
export interface AllowedModel {
  name: string;
  source: string;
}

export function allowedModels(sources: readonly string[]): AllowedModel[] {
  const models = sources.map((source) => {
    if (existsSync(source)) return { name: basename(resolve(source)), source: resolve(source) };
    if (/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(source)) return { name: source, source };
    throw new InputError(
      option('model'),
      `: there is no folder ${source}. Give a model's folder or its Hugging Face id.`,
    );
  });
  if (new Set(models.map(({ name }) => name)).size === models.length) return models;
  throw new InputError(option('model'), ': two models have the same name. Rename one of the folders.');
}

export function modelOf(request: JobRequest, models: AllowedModel[]): AllowedModel | undefined {
  if (request.kind !== 'train' && request.kind !== 'evaluate') return undefined;
  if (request.model === undefined) return request.kind === 'train' && request.vectors ? undefined : models[0];
  const model = models.find(({ name }) => name === request.model);
  if (model) return model;
  throw new Refusal('forbidden', 'That model is not allowed here. Leave it out, or name one of those that are.');
}
