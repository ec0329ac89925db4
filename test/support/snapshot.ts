import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/workspaces.js';
import { files } from './markdown.js';
import { bash, scratch } from './shell.js';

/** A new repository with one commit: the working tree, with its uncommitted changes. */
export async function snapshot(): Promise<string> {
  const repository = scratch();
  for (const file of files) cpSync(join(ROOT, file), join(repository, file));
  await bash(
    'git init -qb main; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm Snapshot',
    repository,
    { GIT_CONFIG_GLOBAL: '/dev/null' },
  );
  return repository;
}
