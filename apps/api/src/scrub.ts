import { homedir } from 'node:os';
import { sep } from 'node:path';
import { isInputError } from '@beliefspace/core';
import type { AllowedModel } from './models.js';

const UPLOAD = /\0datasets[\\/][\w-]+[\\/]files([\\/])?/g;
const RESULT = /\0jobs[\\/]([\w-]+)[\\/]outcome[\\/]files/g;

/** Makes a workflow's message fit for a client: files go by their own names, and no path of the server is left. */
export function scrub(message: string, root: string, model?: AllowedModel): string {
  let text = message
    .replaceAll('\0', '')
    .replaceAll(root + sep, '\0')
    .replace(UPLOAD, (_, isFile) => (isFile ? '' : 'the upload'))
    .replace(RESULT, '$1')
    .replaceAll('\0', '');
  if (model) text = text.replaceAll(model.source, model.name);
  for (const cache of [process.env.HF_HOME, homedir()]) {
    if (cache && cache !== sep) text = text.replaceAll(cache + sep, `~${sep}`);
  }
  return text;
}

/** Only the message of an `InputError` ever reaches a client. */
export function scrubError(error: unknown, root: string, model?: AllowedModel): unknown {
  if (isInputError(error)) error.message = scrub(error.message, root, model);
  return error;
}
