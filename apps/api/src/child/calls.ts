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

const predict = spaceCall<Body<'predict'>, Answer<'predict'>>(async (space, { pairs, history = [] }, job) => {
  const votes = new Map(history.map(({ person }) => [person, [] as NewVote[]]));
  for (const row of history) votes.get(row.person)?.push(newVote(row));
  const newcomers = new Map<string, Awaited<ReturnType<LoadedSpace['placePerson']>>>();
  for (const [person, own] of votes) newcomers.set(person, await space.placePerson(own, job));
  const columns = { person: pairs.map(({ person }) => person), statement: pairs.map(({ statement }) => statement) };
  return { predictions: await space.predict(columns, newcomers, job) };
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
const support = spaceCall<Body<'support'>, Answer<'support'>>(async (space, { statement, groups }, job) => ({
  support: await space.support(statement, groups ? await groupsIn(groups, space, job) : undefined, job),
}));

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

const networks = new LRUCache<string, StoredNetwork>({ max: 16 });

async function energies({ source, request }: { source: Saved; request: Body<'energies'> }): Promise<string> {
  const { answerEnergies, openNetwork } = await import('@beliefspace/workflows/network');
  const key = source.dir + source.stamp;
  const stored = networks.get(key) ?? (await openNetwork(source.dir));
  networks.set(key, stored);
  return JSON.stringify(answerEnergies(stored, request.answers) satisfies Answer<'energies'>);
}

function forget(_: null): Promise<void> {
  networks.clear();
  return forgetSpaces();
}

async function check({ path, request }: { path: string; request: CheckRequest }): Promise<object> {
  return (await import('@beliefspace/workflows/check')).check(path, request);
}

/** Workflows load lazily, so that each process holds only what it uses. */
export const calls = { predict, place, nearest, support, describe, embed, energies, forget, check };

export type QuickCalls = typeof calls;
