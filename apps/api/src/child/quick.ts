import type { JobOptions, Membership } from '@beliefspace/core';
import type { StoredNetwork } from '@beliefspace/workflows/network';
import type { LoadedSpace, NewVote } from '@beliefspace/workflows/space';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import type * as schemas from '../schemas/quick.js';
import { scrub } from '../scrub.js';
import type { Saved } from '../store/saved.js';
import { forgetSpaces, type SpaceSource, spaceWorkflows, withSpace } from './loaded.js';

// Each call answers with JSON text, which the server passes on as it is.

type Of<Name extends keyof typeof schemas> = z.output<(typeof schemas)[Name]>;
type Call<Request> = (argument: { source: SpaceSource; request: Request }) => Promise<string>;

function spaceCall<Request, Answer>(
  ask: (space: LoadedSpace, request: Request, job: JobOptions) => Promise<Omit<Answer, 'warnings'>>,
): Call<Request> {
  return ({ source, request }) =>
    withSpace(source, async (space) => {
      const warnings: string[] = [];
      const job: JobOptions = { onWarning: (message) => warnings.push(scrub(message, source.root)) };
      const answer = await ask(space, request, job);
      return JSON.stringify({ ...answer, warnings });
    });
}

const newVote = ({ statement, vote }: Of<'placeRequest'>['votes'][number]): NewVote => ({
  statement,
  stance: vote === 'agree' ? 1 : -1,
});

const predict = spaceCall<Of<'predictRequest'>, Of<'predictAnswer'>>(async (space, { pairs, history = [] }, job) => {
  const votes = new Map(history.map(({ person }) => [person, [] as NewVote[]]));
  for (const row of history) votes.get(row.person)?.push(newVote(row));
  const newcomers = new Map<string, Awaited<ReturnType<LoadedSpace['placePerson']>>>();
  for (const [person, own] of votes) newcomers.set(person, await space.placePerson(own, job));
  const columns = { person: pairs.map(({ person }) => person), statement: pairs.map(({ statement }) => statement) };
  return { predictions: await space.predict(columns, newcomers, job) };
});

const place = spaceCall<Of<'placeRequest'>, Of<'placeAnswer'>>(async (space, { votes, count }, job) => {
  const { beliefsNear, vectorNumbers } = await spaceWorkflows();
  const { vector, historyLength } = await space.placePerson(votes.map(newVote), job);
  return {
    history: historyLength,
    vector: vectorNumbers({ count: 1, dimensions: vector.length, values: vector }, 0),
    beliefs: beliefsNear(space, vector, { count }),
  };
});

const nearest = spaceCall<Of<'nearestRequest'>, Of<'nearestAnswer'>>(async (space, { text, stance, count }, job) => ({
  beliefs: await (await spaceWorkflows()).nearest(space, text, { stance, count, ...job }),
}));

async function groupsIn(path: string, { space }: LoadedSpace, job: JobOptions): Promise<Membership[]> {
  return (await import('@beliefspace/workflows/map')).loadGroups(path, space.votes, space.groups, job);
}

/** Here `groups` is the path of the data set that the request named. */
const support = spaceCall<Of<'supportRequest'>, Of<'supportAnswer'>>(async (space, { statement, groups }, job) => ({
  support: await space.support(statement, groups ? await groupsIn(groups, space, job) : undefined, job),
}));

const describe = spaceCall<null, Of<'spaceAnswer'>>(async ({ space: { settings, votes } }) => ({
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

async function energies({ source, request }: { source: Saved; request: Of<'energiesRequest'> }): Promise<string> {
  const { answerEnergies, openNetwork } = await import('@beliefspace/workflows/network');
  const key = source.dir + source.stamp;
  const stored = networks.get(key) ?? (await openNetwork(source.dir));
  networks.set(key, stored);
  return JSON.stringify(answerEnergies(stored, request.answers) satisfies Of<'energiesAnswer'>);
}

function forget(_: null): Promise<void> {
  networks.clear();
  return forgetSpaces();
}

export const quickCalls = { predict, place, nearest, support, describe, embed, energies, forget };
