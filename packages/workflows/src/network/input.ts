import { InputError, type JobOptions, option, type Panel, type Votes } from '@beliefspace/core';
import { readPanel, type Study } from '@beliefspace/data';
import { chooseStatements, votesPanel } from '@beliefspace/network';
import { inputKind } from '../check/input-kind.js';
import type { networkOptions, OptionsOf } from '../options/index.js';

type InputOptions = OptionsOf<typeof networkOptions> & JobOptions;

interface NetworkInput {
  panel: Panel;
  assumptions: string[];
  study?: Study;
  /** Where the file held votes: they, and the positions of the statements that are the items. */
  source?: { votes: Votes; statements: number[] };
}

/** Reads a panel, a one-wave survey or votes. A matrix with middle answers is a survey, unless it is named as votes. */
export async function readNetworkInput(path: string, options: InputOptions): Promise<NetworkInput> {
  const { compare: column, groups, statements: most = 50 } = options;
  if (groups && !column)
    throw new InputError(option('groups'), ' picks from a column. Name it with ', option('compare'), '.');
  const keepMiddle = options.space === undefined && options.statements === undefined;
  if ((await inputKind(path, { ...options, keepMiddle })) === 'panel') {
    const compare = column === undefined ? undefined : { column, groups };
    return readPanel(path, { ...options, compare });
  }
  const { votes } = await (await import('../check/load-votes.js')).loadVotes(path, options);
  const statements = chooseStatements(votes, most);
  const assumption =
    `The file holds votes. The items are the ${statements.length} most voted of its ${votes.statements.length} statements that have ` +
    'enough shared voters. Agree is 1, disagree is -1, and a pass is a missing answer.';
  return { panel: votesPanel(votes, statements), assumptions: [assumption], source: { votes, statements } };
}

/** The model and correlations of the options, or else of the study, so far as they fit those of the options. */
export function modelOptions(
  { model, correlation, glasso }: InputOptions,
  study?: Study,
): Pick<Study, 'model' | 'correlation'> {
  return {
    model: model ?? (correlation || glasso ? undefined : study?.model),
    correlation: correlation ?? (model === 'ising' ? undefined : study?.correlation),
  };
}
