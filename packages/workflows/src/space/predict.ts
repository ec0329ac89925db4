import { indexRows, type JobOptions, rowsOf, type Stance, type Vectors, voteColumns } from '@beliefspace/core';
import { type FileOptions, readBeliefVectors, readPairs, refuseFileOptions } from '@beliefspace/data';
import type { RuntimeOptions } from '@beliefspace/encoder';
import type { PlacedPerson } from '@beliefspace/prediction';
import { loadVotes } from '../check/index.js';
import { loadGroups } from '../map/map-inputs.js';
import { askOptions, type OptionsOf, predictOptions, supportOptions } from '../options/index.js';
import { validate } from '../validate.js';
import type { LoadOptions } from './draft-models.js';
import { LoadedSpace } from './loaded-space.js';
import type { Prediction } from './prediction.js';
import type { Question } from './questions.js';
import type { GroupSupport } from './support-rows.js';

interface QueryOptions extends FileOptions, RuntimeOptions, JobOptions {
  /** A table of ready-made vectors for statements that the space does not know. */
  vectors?: string;
}

export type PredictOptions = OptionsOf<typeof predictOptions> & QueryOptions;

export type SupportOptions = OptionsOf<typeof supportOptions> & QueryOptions;

export type AskOptions = OptionsOf<typeof askOptions> & QueryOptions;

export function loadOptions(options: QueryOptions): LoadOptions {
  const { vectors, encoding } = options;
  if (!vectors) return options;
  const beliefsOf = (texts: string[]): Promise<Vectors> =>
    readBeliefVectors(
      vectors,
      texts.map((text) => ({ id: '', text })),
      { encoding },
    );
  return { ...options, beliefsOf };
}

async function withSpace<T>(dir: string, options: QueryOptions, ask: (space: LoadedSpace) => Promise<T>): Promise<T> {
  const space = await LoadedSpace.load(dir, loadOptions(options));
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
  const statements = await space.placeStatements(votes.statements);
  const byPerson = indexRows(person, votes.people.length);
  return new Map(
    votes.people.map((id, index) => {
      const history = Array.from(rowsOf(byPerson, index), (row) => ({
        statement: statements[statement[row]],
        stance: stance[row] as Stance,
      }));
      return [id, space.predictor.placePerson(history)];
    }),
  );
}

/** Predicts the stance of each row of a table of `person,statement`, in its order. */
export async function predict(dir: string, pairsPath: string, options: PredictOptions = {}): Promise<Prediction[]> {
  validate(predictOptions, options);
  await refuseFileOptions(options, pairsPath, options.history, options.vectors);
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

/** The support to expect for each draft statement, among everyone and in each group. */
export async function support(
  dir: string,
  drafts: string | readonly string[],
  options: SupportOptions = {},
): Promise<GroupSupport[]> {
  validate(supportOptions, options);
  return withSpace(dir, options, async (loaded) => {
    const { votes, groups } = loaded.space;
    return loaded.support(
      [drafts].flat().map((text) => ({ text, author: options.author })),
      options.groups ? await loadGroups(options.groups, votes, groups, options) : groups,
    );
  });
}

/** The votes that would teach most, out of a table of `person,statement` or else of all that are not yet cast. */
export async function ask(dir: string, candidatesPath?: string, options: AskOptions = {}): Promise<Question[]> {
  validate(askOptions, options);
  if (candidatesPath) await refuseFileOptions(options, candidatesPath, options.vectors);
  const { per, count, encoding, sheet } = options;
  return withSpace(dir, options, async (space) => {
    const candidates = candidatesPath ? await readPairs(candidatesPath, { encoding, sheet }) : undefined;
    return space.ask({ per, count, candidates });
  });
}
