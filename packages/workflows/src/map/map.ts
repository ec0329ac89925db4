import type { Membership, Votes } from '@beliefspace/core';
import type { BeliefMapOptions } from '@beliefspace/geometry';
import { mapVotes, type VoteMapInput } from '@beliefspace/groups';
import { beliefSpaceReport, type ReportFile, type ReportOptions, voteMapReport } from '@beliefspace/report';
import { openSpaceOrVotes } from '../groups/open-source.js';
import { mapOptions, type OptionsOf } from '../options/index.js';
import type { SpaceContents } from '../space/space.js';
import { validate } from '../validate.js';
import { loadGroups, loadStances, presentGroups } from './map-inputs.js';
import { type MapSummary, summariseMap } from './summary.js';
import { assertReportWritable, type ReportPaths, reportNames, writeReport } from './write-report.js';

/** The reading options say how the votes are read or, with a space, `stances` and `groups`. */
export type MapOptions = OptionsOf<typeof mapOptions> & BeliefMapOptions;

export interface MapResult extends ReportPaths, MapSummary {}

type VotesAlone = { votes: Votes; groups?: readonly Membership[]; beliefs?: undefined };
type Mapped = [ReportFile[], MapSummary];

function mapAlone(input: VoteMapInput, options: MapOptions, names: ReportOptions): Mapped {
  if (options.keywords?.length)
    options.onWarning?.('Keywords are left out: they need a belief space. Train one, and map that.');
  options.onProgress?.({ stage: 'Mapping', done: 0, total: 1 });
  const result = mapVotes(input, options);
  return [voteMapReport(result, names), summariseMap(result)];
}

async function mapSpace(
  space: SpaceContents,
  input: VoteMapInput,
  options: MapOptions,
  names: ReportOptions,
): Promise<Mapped> {
  const { beliefs, untunedBeliefs } = space;
  const { mapBeliefs } = await import('@beliefspace/geometry');
  const result = await mapBeliefs({ ...input, beliefs, untunedBeliefs }, options);
  const settings = { ...space.settings, 'SHA-256 of the votes': space.dataHash };
  return [beliefSpaceReport(result, { ...names, settings }), summariseMap(result.votes, result)];
}

/**
 * Writes the belief-space report of a saved space's folder, or of votes and vectors from any encoder. Given votes alone,
 * as a file, a Polis export or in memory, it writes the parts that need no encoder.
 */
export async function map(source: string | SpaceContents | VotesAlone, options: MapOptions): Promise<MapResult> {
  validate(mapOptions, options);
  await assertReportWritable(options.out, { ...options, command: 'map' });
  const opened: SpaceContents | VotesAlone =
    typeof source === 'string' ? await openSpaceOrVotes(source, options) : source;
  const { votes, groups: own = [] } = opened;
  // The sheet and columns of a file of votes are not those of the other files.
  const reading = opened.beliefs ? options : { encoding: options.encoding, onWarning: options.onWarning };
  const groups = options.groups ? await loadGroups(options.groups, votes, own, reading) : own;
  const stances = options.stances ? await loadStances(options.stances, votes, reading) : undefined;
  const input = { votes, groups: presentGroups(groups), stances };
  const names = reportNames((opened.beliefs && opened.settings.data) ?? source, options);
  const [files, summary] = opened.beliefs
    ? await mapSpace(opened, input, options, names)
    : mapAlone(input, options, names);
  options.signal?.throwIfAborted();
  return { ...(await writeReport(files, options.out, { ...options, command: 'map' })), ...summary };
}
