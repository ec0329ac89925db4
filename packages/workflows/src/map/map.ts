import { type BeliefMapOptions, mapBeliefs } from '@beliefspace/geometry';
import { beliefSpaceReport } from '@beliefspace/report';
import { mapOptions, type OptionsOf } from '../options/index.js';
import type { SpaceContents } from '../space/space.js';
import { openSpace } from '../space/store/open.js';
import { validate } from '../validate.js';
import { loadGroups, loadStances, presentGroups } from './map-inputs.js';
import { type MapSummary, summariseMap } from './summary.js';
import { assertReportWritable, type ReportPaths, writeReport } from './write-report.js';

/** The reading options say how `stances` is read; `encoding` and `sheet` apply to `groups` as well. */
export type MapOptions = OptionsOf<typeof mapOptions> & BeliefMapOptions;

export interface MapResult extends ReportPaths, MapSummary {}

/** Writes the belief-space report of a saved space's folder, or of votes and vectors from any encoder. */
export async function map(source: string | SpaceContents, options: MapOptions): Promise<MapResult> {
  validate(mapOptions, options);
  await assertReportWritable(options.out, { ...options, command: 'map' });
  const space = typeof source === 'string' ? await openSpace(source) : source;
  const { votes, beliefs, untunedBeliefs } = space;
  const groups = options.groups ? await loadGroups(options.groups, votes, space.groups, options) : space.groups;
  const stances = options.stances ? await loadStances(options.stances, votes, options) : undefined;
  const result = await mapBeliefs({ votes, beliefs, untunedBeliefs, groups: presentGroups(groups), stances }, options);
  const settings = { ...space.settings, 'SHA-256 of the votes': space.dataHash };
  const files = beliefSpaceReport(result, { title: options.title, settings });
  options.signal?.throwIfAborted();
  return { ...(await writeReport(files, options.out, { ...options, command: 'map' })), ...summariseMap(result) };
}
