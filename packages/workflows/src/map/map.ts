import { type BeliefMapOptions, mapBeliefs } from '@beliefspace/geometry';
import { beliefSpaceReport, type ReportOptions } from '@beliefspace/report';
import type { VotesOptions } from '../check/load-votes.js';
import type { SpaceContents } from '../space/space.js';
import { openSpace } from '../space/store/open.js';
import { loadGroups, loadStances, presentGroups } from './map-inputs.js';
import { type MapSummary, summariseMap } from './summary.js';
import { assertReportWritable, type ReportOutputOptions, type ReportPaths, writeReport } from './write-report.js';

/** The options of `VotesOptions` say how `stances` is read; `encoding` and `sheet` apply to `groups` as well. */
export interface MapOptions extends BeliefMapOptions, ReportOptions, ReportOutputOptions, VotesOptions {
  /** The page, ending in `.html`, or a folder. */
  out: string;
  /** A file of people's groups. They come before those of the space itself. */
  groups?: string;
  /** A survey of the same people, whose statements are the issues. Default: the space's own votes. */
  stances?: string;
}

export interface MapResult extends ReportPaths, MapSummary {}

/** Writes the belief-space report of a saved space's folder, or of votes and vectors from any encoder. */
export async function map(source: string | SpaceContents, options: MapOptions): Promise<MapResult> {
  await assertReportWritable(options.out, options);
  const space = typeof source === 'string' ? await openSpace(source) : source;
  const { votes, beliefs, untunedBeliefs } = space;
  const groups = options.groups ? await loadGroups(options.groups, votes, space.groups, options) : space.groups;
  const stances = options.stances ? await loadStances(options.stances, votes, options) : undefined;
  const result = await mapBeliefs({ votes, beliefs, untunedBeliefs, groups: presentGroups(groups), stances }, options);
  const settings = { ...space.settings, 'SHA-256 of the votes': space.dataHash };
  const files = beliefSpaceReport(result, { title: options.title, settings });
  options.signal?.throwIfAborted();
  return { ...(await writeReport(files, options.out, options)), ...summariseMap(result) };
}
