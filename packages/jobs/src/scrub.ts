import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { MessageParts } from '@beliefspace/core';
import type { AllowedModel } from './models.js';

const UPLOAD = /\0datasets[\\/][\w-]+[\\/]files([\\/])?/g;
const RESULT = /\0jobs[\\/]([\w-]+)[\\/]outcome[\\/]files/g;

function scrubText(message: string, root: string, model?: AllowedModel): string {
  let text = message
    .replaceAll('\0', '')
    .replaceAll(root + sep, '\0')
    .replace(UPLOAD, (_, isFile) => (isFile ? '' : 'the upload'))
    .replace(RESULT, '$1')
    .replaceAll('\0', '');
  if (model) text = text.replaceAll(model.source, model.name);
  for (const cache of [process.env.HF_HUB_CACHE, process.env.HF_HOME, homedir()]) {
    if (cache && cache !== sep) text = text.replaceAll(cache + sep, `~${sep}`);
  }
  return text;
}

/** Makes a workflow's message fit for others to read: files go by their own names, and no path of this machine is left. */
export const scrub = (message: MessageParts, root: string, model?: AllowedModel): MessageParts =>
  message.map((part) => (typeof part === 'string' ? scrubText(part, root, model) : part));
