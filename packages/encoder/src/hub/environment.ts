import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

// The variables and folders of huggingface_hub, so that Python and this package share one cache and one login.

const isSet = (name: string): boolean => /^(1|on|yes|true)$/i.test(process.env[name] ?? '');

/** A `~` stays unexpanded where no shell has read the variable, as in a `.env` file. */
const pathIn = (name: string): string | undefined => process.env[name]?.replace(/^~(?=$|[\\/])/, homedir);

const home = (): string =>
  pathIn('HF_HOME') || join(pathIn('XDG_CACHE_HOME') || join(homedir(), '.cache'), 'huggingface');

export const hubCache = (): string => pathIn('HF_HUB_CACHE') || pathIn('HUGGINGFACE_HUB_CACHE') || join(home(), 'hub');

export const hubEndpoint = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');

export const isOffline = (): boolean => isSet('HF_HUB_OFFLINE') || isSet('TRANSFORMERS_OFFLINE');

/** The milliseconds of silence after which a request is tried again. */
export const hubTimeout = (): number => 1000 * (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 120);

export async function hubToken(): Promise<string> {
  if (isSet('HF_HUB_DISABLE_IMPLICIT_TOKEN')) return '';
  const file = pathIn('HF_TOKEN_PATH') || join(home(), 'token');
  return (
    process.env.HF_TOKEN ||
    process.env.HUGGING_FACE_HUB_TOKEN ||
    (await readFile(file, 'utf8').catch(() => ''))
  ).trim();
}
