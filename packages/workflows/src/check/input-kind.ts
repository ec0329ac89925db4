import { option } from '@beliefspace/core';
import { type FileKind, fileKind, type KindOptions, refuseFileOptions, refuseOptions } from '@beliefspace/data';

const PANEL_ONLY = ['study', 'items', 'weight', 'compare'] as const;
const VOTES_ONLY = [
  'titleFilter',
  'titleLabels',
  'statements',
  'statementColumn',
  'voteColumn',
  'timeColumn',
  'agree',
  'disagree',
  'pass',
  'metaStatements',
  'ignoreStatements',
] as const;

type InputOptions = KindOptions & { as?: FileKind } & {
  [Key in (typeof PANEL_ONLY | typeof VOTES_ONLY)[number]]?: unknown;
};

/** Whether to read a file as votes or as a panel. An option that only the other kind has is refused. */
export async function inputKind(path: string, options: InputOptions): Promise<FileKind> {
  const { as, study, titleFilter, titleLabels } = options;
  const noMatrix = PANEL_ONLY.some((key) => options[key] !== undefined);
  const kind =
    as ?? (study ? 'panel' : titleFilter || titleLabels ? 'votes' : await fileKind(path, { ...options, noMatrix }));
  if (kind === 'votes')
    refuseOptions(options, PANEL_ONLY, `${path} is read as votes`, ', or give ', option('as', 'panel'));
  else {
    refuseOptions(options, VOTES_ONLY, `${path} is read as a panel`, ', or give ', option('as', 'votes'));
    await refuseFileOptions(options, path);
  }
  return kind;
}
