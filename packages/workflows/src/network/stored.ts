import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { explainDamage } from '@beliefspace/data';
import { checkStoredNetwork, type StoredNetwork } from '@beliefspace/network';

export const RESULT_FILE = 'result.json';

/** Reads a network result: the folder that `network` wrote, or its JSON in a file. */
export async function openNetwork(path: string): Promise<StoredNetwork> {
  let file = path;
  try {
    if ((await stat(path)).isDirectory()) file = join(path, RESULT_FILE);
    return checkStoredNetwork(JSON.parse(await readFile(file, 'utf8')), file);
  } catch (error) {
    throw explainDamage(error, file, 'a result of "beliefspace network"');
  }
}
