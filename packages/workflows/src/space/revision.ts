import { existsSync } from 'node:fs';
import { InputError, option } from '@beliefspace/core';

/** The model as the encoder's loaders name it: `id@revision`. */
export function atRevision<Name extends string | undefined>(model: Name, revision: string | undefined): Name | string {
  if (revision === undefined) return model;
  if (model && !existsSync(model) && !model.includes('@')) return `${model}@${revision}`;
  throw new InputError('With ', option('revision'), ', name the model by its Hugging Face id, without an @.');
}
