import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError, quoteSome } from '@beliefspace/core';
import { explainFileError } from '../files/file-errors.js';
import { findColumn } from '../table/columns.js';
import type { TableHead } from '../table/table.js';
import { COLUMN_NAMES } from './column-names.js';

/** Polis's report page puts the date and the conversation's id before each name. */
const FILE_NAME = /^(.*?)(comments|participants?-votes|votes)( \(\d+\))?\.(csv|tsv|xlsx)$/i;

export type Part = 'comments' | 'matrix' | 'votes';

function partOf(name: string): Part | undefined {
  const kind = name.startsWith('.') ? undefined : FILE_NAME.exec(name)?.[2].toLowerCase();
  return kind?.startsWith('participant') ? 'matrix' : (kind as Part | undefined);
}

/** Which of Polis's two files of votes this is, if any. Neither holds the statements' texts. */
export function polisPart(table: TableHead): Part | undefined {
  const has = (name: string): boolean => findColumn(table, [name]) >= 0;
  if (has('participant') && has('n-votes')) {
    if (!has('n-important') && !/participants?-importance/i.test(basename(table.path))) return 'matrix';
    throw new InputError(
      `${table.path} says which statements people marked as important, and holds no votes. Name the export's folder.`,
    );
  }
  const hasNoText = findColumn(table, COLUMN_NAMES.statement) === findColumn(table, ['comment-id']);
  return has('comment-id') && has('voter-id') && hasNoText ? 'votes' : undefined;
}

/** Whether this is the table `votes` of Polis's database, in which -1 is agree. */
export function isPolisDump(table: TableHead): boolean {
  return ['pid', 'tid', 'vote'].every((name) => findColumn(table, [name]) >= 0);
}

async function findParts(dir: string, prefix = ''): Promise<Partial<Record<Part, string>>> {
  const names = await readdir(dir).catch((error) => Promise.reject(explainFileError(error, 'read', dir)));
  const parts: Partial<Record<Part, string>> = {};
  for (const part of ['comments', 'matrix', 'votes'] as const) {
    const all = names.filter((name) => partOf(name) === part);
    const found = all.length > 1 ? all.filter((name) => FILE_NAME.exec(name)?.[1] === prefix) : all;
    if (all.length > 1 && found.length !== 1) {
      throw new InputError(`${dir} holds ${quoteSome(all)}. Keep one Polis export in a folder.`);
    }
    if (found.length === 1) parts[part] = join(dir, found[0]);
  }
  return parts;
}

/** The files of an export, from its folder or from the one that is this `part`. At least one of them holds votes. */
export async function locatePolis(
  path: string,
  part?: Part,
): Promise<{ comments: string; matrix?: string; votes?: string }> {
  const dir = part ? dirname(path) : path;
  const files = await findParts(dir, part && FILE_NAME.exec(basename(path))?.[1]);
  if (part) files[part] = path;
  if (!files.comments || !(files.votes || files.matrix)) {
    throw new InputError(
      part
        ? `${path} is part of a Polis export, whose statements are in comments.csv. Put that file beside it.`
        : `${dir} is no Polis export, which holds comments.csv and votes.csv or participants-votes.csv. ` +
            'Name such a folder, or a file of votes.',
    );
  }
  return { ...files, comments: files.comments };
}
