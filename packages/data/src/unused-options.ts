import { readdir } from 'node:fs/promises';
import { InputError, type MessageParts, option } from '@beliefspace/core';
import type { FileOptions } from './table/table.js';

/** Refuses those of `keys` that are given, since they would do nothing. `why` says what the input is. */
export function refuseOptions<Options extends object>(
  options: Options,
  keys: readonly (keyof Options & string)[],
  why: string,
  ...otherwise: MessageParts
): void {
  const given = keys.find((key) => options[key] !== undefined);
  if (given)
    throw new InputError(`${why}, to which `, option(given), ' does not apply. Leave it out', ...otherwise, '.');
}

/** Refuses a `sheet` or an `encoding` that applies to none of a job's files. The first is the main one, or a folder. */
export async function refuseFileOptions(
  options: FileOptions,
  ...paths: [string, ...(string | undefined)[]]
): Promise<void> {
  if (options.sheet === undefined && options.encoding === undefined) return;
  const files = [...(await readdir(paths[0]).catch(() => [paths[0]])), ...paths.slice(1)].filter(
    (path) => path !== undefined,
  );
  if (!files.some((file) => /\.xls[xm]$/i.test(file)))
    refuseOptions(options, ['sheet'], `${paths[0]} is not a workbook`);
  if (files.every((file) => /\.(xls[xm]|parquet|pq|arrows?|feather|ipc)$/i.test(file)))
    refuseOptions(options, ['encoding'], `${paths[0]} is in a format that is always Unicode`);
}
