import type { Membership, Template, Vectors, Votes } from '@beliefspace/core';
import type { StanceModel } from '@beliefspace/prediction';
import type { TextModels } from './text-models.js';

/** The model, recipe, seed, template and the like, by name. */
export type Settings = Record<string, string | number | boolean>;

/** What a belief space holds, apart from its encoder. */
export interface SpaceContents {
  settings: Settings;
  /** SHA-256 of the votes. */
  dataHash: string;
  votes: Votes;
  /** Groups that came with the votes, such as Polis's. */
  groups: Membership[];
  /** Two vectors per statement, in the order of `beliefOf`. */
  beliefs: Vectors;
  /** The same before fine-tuning. Absent when the vectors were ready-made. */
  untunedBeliefs?: Vectors;
}

/** A belief space with what it needs to predict. */
export interface Space extends SpaceContents {
  template: Template;
  stanceModel: StanceModel;
  textModels: TextModels;
  /** Statements that were named to be no beliefs, which later votes on them do not make them. */
  setAside: { ignoreStatements?: readonly string[]; metaStatements?: readonly string[] };
}
