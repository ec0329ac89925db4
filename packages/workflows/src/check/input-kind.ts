import { type FileKind, fileKind, type KindOptions, refuseFileOptions, refuseOptions } from '@beliefspace/data';

const PANEL_ONLY = ['study', 'items', 'weight', 'compare'] as const;
const NEED_VOTES = ['titleFilter', 'titleLabels'] as const;
const VOTES_ONLY = [
  ...NEED_VOTES,
  ...([
    'statements',
    'statementColumn',
    'voteColumn',
    'timeColumn',
    'agree',
    'disagree',
    'pass',
    'metaStatements',
    'ignoreStatements',
  ] as const),
];

type InputOptions = KindOptions & { as?: FileKind } & Partial<
    Record<(typeof PANEL_ONLY | typeof NEED_VOTES)[number] | 'statements', unknown>
  >;

/** Whether to read a file as votes or as a panel. An option for only one of them settles that, or else is refused. */
export async function inputKind(path: string, options: InputOptions): Promise<FileKind> {
  const has = (keys: readonly (keyof InputOptions)[]): boolean => keys.some((key) => options[key] !== undefined);
  const kind = options.as ?? (has(PANEL_ONLY) ? 'panel' : has(NEED_VOTES) ? 'votes' : await fileKind(path, options));
  refuseOptions(
    options,
    kind === 'panel' ? VOTES_ONLY : PANEL_ONLY,
    `${path} is read as ${kind === 'panel' ? 'a panel' : 'votes'}`,
  );
  if (kind === 'panel') await refuseFileOptions(options, path);
  return kind;
}
