import { indexRows, type JobOptions, rowsOf, type Vectors, voteColumns } from '@beliefspace/core';
import { type FileOptions, readBeliefVectors, readPairs } from '@beliefspace/data';
import type { PlacedPerson } from '@beliefspace/dissonance';
import type { RuntimeOptions } from '@beliefspace/encoder';
import { loadVotes, type VotesOptions } from '../check/index.js';
import { loadGroups } from '../map/map-inputs.js';
import { type GroupSupport, LoadedSpace } from './loaded-space.js';
import type { Prediction } from './prediction.js';

interface QueryOptions extends FileOptions, RuntimeOptions, JobOptions {
  /** A table of ready-made vectors for statements that the space does not know. */
  vectors?: string;
}

export interface PredictOptions extends QueryOptions, VotesOptions {
  /** A file of votes that places further people. For an id that the space knows, it replaces that person's votes. */
  history?: string;
}

export interface SupportOptions extends QueryOptions {
  /** A table of people's groups. Default: the groups that came with the votes. */
  groups?: string;
}

async function withSpace<T>(dir: string, options: QueryOptions, ask: (space: LoadedSpace) => Promise<T>): Promise<T> {
  const { vectors, encoding } = options;
  const beliefsOf = vectors
    ? (texts: string[]): Promise<Vectors> =>
        readBeliefVectors(
          vectors,
          texts.map((text) => ({ id: '', text })),
          { encoding },
        )
    : undefined;
  const space = await LoadedSpace.load(dir, { ...options, beliefsOf });
  try {
    return await ask(space);
  } finally {
    await space.dispose();
  }
}

async function placeNewcomers(
  space: LoadedSpace,
  path: string,
  options: PredictOptions,
): Promise<Map<string, PlacedPerson>> {
  const { votes } = await loadVotes(path, options);
  const { person, statement, stance } = voteColumns(votes);
  const statements = await space.placeStatements(votes.statements.map(({ text }) => text));
  const byPerson = indexRows(person, votes.people.length);
  return new Map(
    votes.people.map((id, index) => {
      const history = Array.from(rowsOf(byPerson, index), (row) => ({
        statement: statements[statement[row]],
        stance: stance[row],
      }));
      return [id, space.predictor.placePerson(history)];
    }),
  );
}

/** Predicts the stance of each row of a table of `person,statement`, in its order. */
export function predict(dir: string, pairsPath: string, options: PredictOptions = {}): Promise<Prediction[]> {
  return withSpace(dir, options, async (space) => {
    const pairs = await readPairs(pairsPath, { encoding: options.encoding, sheet: options.sheet });
    const newcomers = options.history ? await placeNewcomers(space, options.history, options) : undefined;
    const predictions = await space.predict(pairs, newcomers);
    const unplaced = predictions.filter(({ status }) => status === 'no history').length;
    if (unplaced > 0)
      options.onWarning?.(
        `${unplaced} of ${predictions.length} rows name a person with no history, and are left blank.`,
      );
    return predictions;
  });
}

/** The support to expect for a draft statement, among everyone and in each group. */
export function support(dir: string, statement: string, options: SupportOptions = {}): Promise<GroupSupport[]> {
  return withSpace(dir, options, async (loaded) => {
    const { votes, groups } = loaded.space;
    return loaded.support(
      statement,
      options.groups ? await loadGroups(options.groups, votes, groups, options) : groups,
    );
  });
}
