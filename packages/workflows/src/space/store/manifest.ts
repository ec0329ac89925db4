import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@beliefspace/core';
import { z } from 'zod';

export const MANIFEST = 'space.json';
export const ENCODER = 'encoder';
export const ENCODER_WEIGHTS = `${ENCODER}/model.safetensors`;
export const FORMAT_VERSION = 3;
/** A model of these that came from a folder is kept in the space, in a folder of that name. */
export const TEXT_MODELS = ['frozen', 'inference'] as const;

const schema = z.object({
  formatVersion: z.literal([1, 2, FORMAT_VERSION]),
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  dataHash: z.string(),
  template: z.object({ agree: z.string(), disagree: z.string() }),
  /** Each is an id on the model hub, or else `./` and its own name. Absent before format 3. */
  textModels: z
    .partialRecord(z.enum(TEXT_MODELS), z.string().regex(/^(\.\/(frozen|inference)|\w[\w./@-]*)$/))
    .optional(),
  setAside: z.partialRecord(z.enum(['ignoreStatements', 'metaStatements']), z.array(z.string()).readonly()).optional(),
  /** The SHA-256 of each file, by its path in the folder. */
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof schema>;

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 22 })) hash.update(chunk);
  return hash.digest('hex');
}

function damaged(path: string): InputError {
  return new InputError(`${path} is missing, cut short or changed. Copy the space's folder again, or train it anew.`);
}

export function isSpace(dir: string): boolean {
  return existsSync(join(dir, MANIFEST));
}

export async function readManifest(dir: string): Promise<Manifest> {
  if (!isSpace(dir)) {
    throw new InputError(`${dir} is not a belief space: it has no ${MANIFEST}. Name a folder that "train" wrote.`);
  }
  const path = join(dir, MANIFEST);
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (json?.formatVersion > FORMAT_VERSION) {
    throw new InputError(`${dir} has format version ${json.formatVersion}, from a later release. Update Beliefspace.`);
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw damaged(path);
  return parsed.data;
}

/** The path of one of the space's files, once it is known to be as it was saved. */
export async function verifiedPath(dir: string, manifest: Manifest, name: string): Promise<string> {
  const path = join(dir, name);
  if (!existsSync(path) || (await hashFile(path)) !== manifest.files[name]) throw damaged(path);
  return path;
}
