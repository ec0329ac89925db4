import { type JobOptions, type Membership, type MessageParts, wordMessage } from '@beliefspace/core';
import { type Saved, scrub } from '@beliefspace/jobs';
import type { StoredNetwork } from '@beliefspace/workflows/network';
import type { LoadedSpace, NewVote } from '@beliefspace/workflows/space';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import type { CheckRequest } from '../schemas/datasets.js';
import type { Answer, Body, spaceAnswer } from '../schemas/quick.js';
import { forgetSpaces, type SpaceSource, spaceWorkflows, withSpace } from './loaded.js';

// Each call answers with JSON text, which the server passes on as it is.

type Call<Request> = (argument: { source: SpaceSource; request: Request }) => Promise<string>;

function spaceCall<Request, Reply>(
  ask: (space: LoadedSpace, request: Request, job: JobOptions) => Promise<Omit<Reply, 'warnings' | 'warningParts'>>,
): Call<Request> {
  return ({ source, request }) =>
    withSpace(source, async (space) => {
      const warningParts: MessageParts[] = [];
      const job: JobOptions = { onWarning: (text, parts = [text]) => warningParts.push(scrub(parts, source.root)) };
      const answer = await ask(space, request, job);
      return JSON.stringify({ ...answer, warnings: warningParts.map((parts) => wordMessage(parts)), warningParts });
    });
}

const newVote = ({ statement, vote }: Body<'place'>['votes'][number]): NewVote => ({
  statement,
  stance: vote === 'agree' ? 1 : -1,
});

const columnsOf = (pairs: Body<'predict'>['pairs']) => ({
  person: pairs.map(({ person }) => person),
  statement: pairs.map(({ statement }) => statement),
  author: pairs.map(({ author }) => author),
});

const ask = spaceCall<Body<'ask'>, Answer<'ask'>>(async (space, { candidates, ...request }, job) => ({
  pairs: await space.ask({ ...request, candidates: candidates && columnsOf(candidates) }, job),
}));

const predict = spaceCall<Body<'predict'>, Answer<'predict'>>(async (space, { pairs, history = [] }, job) => {
  const votes = new Map(history.map(({ person }) => [person, [] as NewVote[]]));
  for (const row of history) votes.get(row.person)?.push(newVote(row));
  const newcomers = new Map<string, Awaited<ReturnType<LoadedSpace['placePerson']>>>();
  for (const [person, own] of votes) newcomers.set(person, await space.placePerson(own, job));
  return { predictions: await space.predict(columnsOf(pairs), newcomers, job) };
});

const place = spaceCall<Body<'place'>, Answer<'place'>>(async (space, { votes, count }, job) => {
  const { beliefsNear, vectorNumbers } = await spaceWorkflows();
  const { vector, historyLength } = await space.placePerson(votes.map(newVote), job);
  return {
    history: historyLength,
    vector: vectorNumbers({ count: 1, dimensions: vector.length, values: vector }, 0),
    beliefs: beliefsNear(space, vector, { count }),
  };
});

const nearest = spaceCall<Body<'nearest'>, Answer<'nearest'>>(async (space, { text, stance, count }, job) => ({
  beliefs: await (await spaceWorkflows()).nearest(space, text, { stance, count, ...job }),
}));

async function groupsIn(path: string, { space }: LoadedSpace, job: JobOptions): Promise<Membership[]> {
  return (await import('@beliefspace/workflows/map')).loadGroups(path, space.votes, space.groups, job);
}

/** Here `groups` is the path of the data set that the request named. */
const support = spaceCall<Body<'support'>, Answer<'support'>>(async (space, { statement, author, groups }, job) => {
  const drafts = [statement].flat().map((text) => ({ text, author }));
  return { support: await space.support(drafts, groups ? await groupsIn(groups, space, job) : undefined, job) };
});

const describe = spaceCall<null, z.output<typeof spaceAnswer>>(async ({ space: { settings, votes } }) => ({
  settings,
  people: votes.people.length,
  votes: votes.table.numRows,
  statements: votes.statements.map(({ text }) => text),
}));

/** One JSON array per text. */
function embed({ source, request }: { source: SpaceSource; request: string[] }): Promise<string[]> {
  return withSpace(source, async (space) => {
    const [{ vectorNumbers }, vectors] = [await spaceWorkflows(), await space.embed(request)];
    return request.map((_, row) => JSON.stringify(vectorNumbers(vectors, row)));
  });
}

const networkWorkflows = () => import('@beliefspace/workflows/network');
const networks = new LRUCache<string, StoredNetwork>({ max: 16 });

function networkCall<Request>(ask: (network: StoredNetwork, request: Request) => object | Promise<object>) {
  return async ({ source, request }: { source: Saved; request: Request }): Promise<string> => {
    const stored = networks.get(source.stamp) ?? (await (await networkWorkflows()).openNetwork(source.dir));
    networks.set(source.stamp, stored);
    return JSON.stringify(await ask(stored, request));
  };
}

const items = networkCall<null>(({ items }) => ({ items }));

const energies = networkCall<Body<'energies'>>(
  async (network, { answers }): Promise<Answer<'energies'>> =>
    (await networkWorkflows()).answerEnergies(network, answers),
);

function forget(_: null): Promise<void> {
  networks.clear();
  return forgetSpaces();
}

async function check({ path, request }: { path: string; request: CheckRequest }): Promise<object> {
  return (await import('@beliefspace/workflows/check')).check(path, request);
}

/** Workflows load lazily, so that each process holds only what it uses. */
export const calls = { ask, predict, place, nearest, support, describe, embed, items, energies, forget, check };

export type QuickCalls = typeof calls;
