import { InputError, option } from '@beliefspace/core';
import { type LoadedVotes, loadVotes, type VotesOptions } from '../check/load-votes.js';
import type { SpaceContents } from '../space/space.js';
import { isSpace } from '../space/store/manifest.js';

/** A saved space, or else the votes in a file or a Polis export. */
export async function openSpaceOrVotes(
  path: string,
  options: VotesOptions & { stances?: string },
): Promise<SpaceContents | LoadedVotes> {
  if (!isSpace(path)) return loadVotes(path, options);
  for (const key of ['metaStatements', 'ignoreStatements'] as const) {
    if (options[key]?.length && !options.stances)
      throw new InputError(
        `${path} is a belief space, whose statements are settled. Give `,
        option(key),
        ' with the votes themselves, or when training.',
      );
  }
  return (await import('../space/store/open.js')).openSpace(path);
}
