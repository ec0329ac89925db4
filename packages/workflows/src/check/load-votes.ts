import { type ReadVotesOptions, readVotes, type VotesRead } from '@beliefspace/data';

export type VotesOptions = ReadVotesOptions;

/** Reads votes as every command does. */
export function loadVotes(path: string, options: VotesOptions = {}): Promise<VotesRead> {
  return readVotes(path, options);
}
