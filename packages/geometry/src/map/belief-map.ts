import { type JobOptions, type Statement, votedBeliefs } from '@beliefspace/core';
import { checkBeliefs } from '../people.js';
import { analyseIssues, type IssueAnalysis } from './issues.js';
import { keywordTopics, type Topic } from './keywords/topics.js';
import { type BeliefLayout, type CompactBeliefs, layOut, reduceBeliefs } from './layout.js';
import type { MapInput } from './map-input.js';
import { mapPeople, type PeopleMap } from './people-map.js';
import { type UmapLayout, umapLayout } from './umap.js';

export interface BeliefMapOptions extends JobOptions {
  /** Words or phrases: `|` parts alternatives and a final `*` allows any ending. Default: the 8 most frequent words. */
  keywords?: readonly string[];
  /** Whether to add a UMAP layout. Default true. */
  umap?: boolean;
  /** Whether the result keeps people's ids. Default false. */
  personIds?: boolean;
  /** Default 1. */
  seed?: number;
}

/** Everything that the belief-space report shows. */
export interface BeliefMap {
  seed: number;
  counts: { people: number; votes: number; dimensions: number };
  statements: readonly Statement[];
  /** How many people hold each belief. */
  holders: Int32Array;
  layout: BeliefLayout;
  untunedLayout?: BeliefLayout;
  umap?: UmapLayout;
  compact: CompactBeliefs;
  topics: Topic[];
  people: PeopleMap;
  issues: IssueAnalysis;
}

const FEWEST_FOR_UMAP = 20;

/** Runs every analysis of a belief space in Lee et al. (2024) that needs no held-out votes: their Figures 2 to 4. */
export async function mapBeliefs(input: MapInput, options: BeliefMapOptions = {}): Promise<BeliefMap> {
  const { votes, beliefs, untunedBeliefs } = input;
  const { seed = 1, keywords, onWarning } = options;
  for (const vectors of [beliefs, untunedBeliefs ?? beliefs]) checkBeliefs(votes.statements, vectors);
  let done = 0;
  const step = async <T>(work: () => T): Promise<Awaited<T>> => {
    options.onProgress?.({ stage: 'Mapping', done: done++, total: 6 });
    // The steps are synchronous, so give a cancellation the chance to arrive between them.
    await new Promise((resolve) => setTimeout(resolve));
    options.signal?.throwIfAborted();
    return await work();
  };
  const { layout, compact } = await step(() => reduceBeliefs(beliefs));
  const untunedLayout = await step(() => untunedBeliefs && layOut(untunedBeliefs));
  const withUmap = (options.umap ?? true) && beliefs.count >= FEWEST_FOR_UMAP;
  const umap = await step(() => (withUmap ? umapLayout(compact.vectors, { seed }) : undefined));
  const topics = await step(() => keywordTopics(votes.statements, layout.scores, { keywords, seed, onWarning }));
  const people = await step(() => mapPeople(input, layout.scores, untunedLayout?.scores, options.personIds ?? false));
  const issues = await step(() => analyseIssues(input, layout.scores, seed));
  const holders = new Int32Array(beliefs.count);
  for (const belief of votedBeliefs(votes)) holders[belief]++;
  const counts = { people: people.scores.count, votes: votes.table.numRows, dimensions: beliefs.dimensions };
  const { statements } = votes;
  return { seed, counts, statements, holders, layout, untunedLayout, umap, compact, topics, people, issues };
}
