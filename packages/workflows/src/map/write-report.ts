import { existsSync } from 'node:fs';
import { cp, mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import {
  assertFolderWritable,
  explainDamage,
  explainFileError,
  writeFileAtomic,
  writeFolderAtomic,
} from '@beliefspace/data';
import { REPORT_START, type ReportFile, type ReportOptions } from '@beliefspace/report';

/** The command that a report comes from, and a file that only its reports have. */
const COMMANDS = {
  network: 'result.json',
  simulate: 'simulation.json',
  evaluate: 'tables/stances.csv',
  map: 'figures/beliefs.svg',
};

export interface ReportOutputOptions {
  /** Whose report this is. It then never replaces that of another command. */
  command?: keyof typeof COMMANDS;
  /** Allows an earlier report to be replaced. Default false. */
  overwrite?: boolean;
}

/** Where a report was written. */
export interface ReportPaths {
  page: string;
  /** The folder that holds `figures/` and `tables/`. */
  files: string;
}

/** A report's heading and the name of its data: by default that of the file or folder, without the path to it. */
export const reportNames = (data: unknown, { title, source }: ReportOptions): ReportOptions => ({
  title,
  source: source ?? (typeof data === 'string' ? basename(resolve(data)) : undefined),
});

/** Lists what a report wrote, so that replacing it spares whatever the user has put beside that. */
const MANIFEST = 'report-files.json';
const PAGE = 'report.html';
const FOLDERS = ['figures', 'tables'];

function pathsOf(out: string): ReportPaths {
  if (/\.html?$/i.test(out)) return { page: out, files: out.replace(/\.html?$/i, '-files') };
  return { page: join(out, PAGE), files: out };
}

const unlessAbsent = (error: NodeJS.ErrnoException): undefined => {
  if (error.code !== 'ENOENT') throw error;
};

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(2 * REPORT_START.length))).buffer.toString();
  } finally {
    await file.close();
  }
}

/** The page names its command. The first release's pages do not, and are known by the files listed with them. */
async function earlierCommand({ page, files }: ReportPaths, start = ''): Promise<string | undefined> {
  const named = /<!-- Written by (\w+) -->/.exec(start)?.[1];
  if (named) return named;
  const listed = await earlierFiles(start && !existsSync(files) && basename(page) === PAGE ? dirname(page) : files);
  return Object.entries(COMMANDS).find(([, name]) => listed.has(join(name)))?.[0];
}

/** Throws the `InputError` that writing a report to `out` would. Call it before long work. */
export async function assertReportWritable(
  out: string,
  { overwrite, command }: ReportOutputOptions = {},
): Promise<void> {
  const { page, files } = pathsOf(out);
  const start = await startOf(page)
    .catch(unlessAbsent)
    .catch((error) => Promise.reject(explainFileError(error, 'write', page)));
  if (start !== undefined && !start.startsWith(REPORT_START))
    throw new InputError(`${page} exists and is not a Beliefspace report. Name a new file.`);
  const earlier = command && (await earlierCommand({ page, files }, start));
  if (earlier && earlier !== command)
    throw new InputError(`${out} holds a report of ${earlier}, which ${command} does not replace. Name another place.`);
  if (start !== undefined && !overwrite)
    throw new InputError(
      `${page} is an earlier report. Name another file, or replace it with `,
      option('overwrite'),
      '.',
    );
  await assertFolderWritable(files, { overwrite, marker: MANIFEST });
}

async function earlierFiles(folder: string): Promise<Set<string>> {
  const path = join(folder, MANIFEST);
  try {
    const text = await readFile(path, 'utf8').catch(unlessAbsent);
    return new Set(text === undefined ? [] : JSON.parse(text).files.map((name: string) => join(name)));
  } catch (error) {
    throw explainDamage(error, path, 'the list of a report’s files');
  }
}

/**
 * Writes a report. An `out` that ends in `.html` is the page, with the figures and tables in `NAME-files` beside it.
 * Any other is a folder for all of them.
 */
export async function writeReport(
  [unsigned, ...parts]: readonly ReportFile[],
  out: string,
  options: ReportOutputOptions = {},
): Promise<ReportPaths> {
  await assertReportWritable(out, options);
  const paths = pathsOf(out);
  const signature = options.command ? `<!-- Written by ${options.command} -->\n` : '';
  const page = { ...unsigned, content: unsigned.content.replace(REPORT_START, REPORT_START + signature) };
  const files = paths.files === out ? [page, ...parts] : parts;
  const earlier = await earlierFiles(paths.files);
  await writeFolderAtomic(paths.files, { ...options, marker: MANIFEST, outputs: FOLDERS }, async (draft) => {
    const filter = (source: string): boolean => !earlier.has(relative(paths.files, source));
    for (const name of FOLDERS)
      await cp(join(paths.files, name), join(draft, name), { recursive: true, filter }).catch(unlessAbsent);
    for (const { name, content } of files) {
      await mkdir(dirname(join(draft, name)), { recursive: true });
      await writeFile(join(draft, name), content);
    }
    await writeFile(join(draft, MANIFEST), JSON.stringify({ formatVersion: 1, files: files.map(({ name }) => name) }));
    // A page that does not fit on the disk thus leaves the earlier figures in place too.
    if (paths.files !== out) await writeFileAtomic(out, page.content);
  });
  return paths;
}
