import type { JobOptions } from '@beliefspace/core';
import { mapVotes, type VoteMap, type VoteMapOptions } from '@beliefspace/groups';
import { checkBeliefs } from '../people.js';
import { analyseIssues, type IssueAnalysis } from './issues.js';
import { keywordTopics, type Topic } from './keywords/topics.js';
import { type BeliefLayout, type CompactBeliefs, layOut, reduceBeliefs } from './layout.js';
import { type MapInput, vectorSources } from './map-input.js';
import { mapPeople, type PeopleMap } from './people-map.js';
import { type UmapLayout, umapLayout } from './umap.js';

export interface BeliefMapOptions extends VoteMapOptions, JobOptions {
  /** Words or phrases: `|` parts alternatives and a final `*` allows any ending. Default: the 8 most frequent words. */
  keywords?: readonly string[];
  /** Whether to add a UMAP layout. Default true. */
  umap?: boolean;
}

/** Everything that the belief-space report shows. */
export interface BeliefMap {
  /** The parts that rest on the votes alone. */
  votes: VoteMap;
  dimensions: number;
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
    options.onProgress?.({ stage: 'Mapping', done: done++, total: 7 });
    // The steps are synchronous, so give a cancellation the chance to arrive between them.
    await new Promise((resolve) => setTimeout(resolve));
    options.signal?.throwIfAborted();
    return await work();
  };
  const voteMap = await step(() => mapVotes(input, options));
  const { layout, compact } = await step(() => reduceBeliefs(beliefs, voteMap));
  const untunedLayout = await step(() => untunedBeliefs && layOut(untunedBeliefs, voteMap));
  const withUmap = (options.umap ?? true) && beliefs.count >= FEWEST_FOR_UMAP;
  const umap = await step(() => (withUmap ? umapLayout(compact.vectors, { seed }) : undefined));
  const topics = await step(() => keywordTopics(votes.statements, layout.scores, { keywords, seed, onWarning }));
  const sources = vectorSources(input, seed);
  const people = await step(() => mapPeople(votes, voteMap, sources, layout.scores, untunedLayout?.scores));
  const issues = await step(() => analyseIssues(input, voteMap, sources, layout.scores));
  return {
    votes: voteMap,
    dimensions: beliefs.dimensions,
    layout,
    untunedLayout,
    umap,
    compact,
    topics,
    people,
    issues,
  };
}
