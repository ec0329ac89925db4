import type { JobOptions, Membership } from '@beliefspace/core';
import { type CastVote, mergeVotes, type VotesMerged } from '@beliefspace/data';
import type { RuntimeOptions } from '@beliefspace/encoder';
import { Predictor, updatePredictor } from '@beliefspace/prediction';
import { type OptionsOf, updateOptions } from '../options/index.js';
import { validate } from '../validate.js';
import { DraftModels } from './draft-models.js';
import { loadOptions } from './predict.js';
import { openSpace } from './store/open.js';
import { assertReplaceable, hashVotes, saveSpace } from './store/save.js';

export type UpdateOptions = OptionsOf<typeof updateOptions> & RuntimeOptions & JobOptions;

export interface UpdateResult extends Pick<VotesMerged, 'changes'> {
  people: number;
  statements: number;
  votes: number;
}

/** A person's later group under an attribute replaces their earlier one. */
function mergeGroups(...lists: Membership[][]): Membership[] {
  return [...new Map(lists.flat().map((row) => [JSON.stringify([row.person, row.attribute]), row])).values()];
}

/** Adds votes, people and statements to a space without fine-tuning, and saves it in `out`, which may be `dir` itself. */
export async function update(
  dir: string,
  later: string | readonly CastVote[],
  options: UpdateOptions,
): Promise<UpdateResult> {
  validate(updateOptions, options);
  const { out, overwrite, seed } = options;
  await assertReplaceable(out, overwrite);
  const space = await openSpace(dir);
  const { votes, groups, changes } = await mergeVotes(space.votes, later, { ...space.setAside, ...options });
  const texts = votes.statements.slice(space.votes.statements.length).map(({ text }) => text);
  const earlier = new Predictor(space.votes, space.beliefs, space.stanceModel);
  const models = new DraftModels(dir, space, loadOptions(options));
  try {
    const added = texts.length > 0 ? await models.read(texts, options) : undefined;
    const { beliefs, model } = await models.direction.use(
      (classify) => updatePredictor(earlier, votes, { added, classify, seed }),
      options,
    );
    const updated = {
      ...space,
      dataHash: hashVotes(votes),
      votes,
      groups: mergeGroups(space.groups, groups),
      beliefs,
      // The encoder before fine-tuning is not at hand for new statements.
      untunedBeliefs: added ? undefined : space.untunedBeliefs,
      stanceModel: model,
    };
    await saveSpace(out, updated, dir, overwrite);
  } finally {
    await models.dispose();
  }
  return { people: votes.people.length, statements: votes.statements.length, votes: votes.table.numRows, changes };
}
