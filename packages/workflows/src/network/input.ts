import { InputError, type Panel, type Votes } from '@beliefspace/core';
import { fileKind, panelLimits, readPanel, type Study } from '@beliefspace/data';
import type { VotesOptions } from '../check/load-votes.js';
import { chooseStatements, votesPanel } from './votes-panel.js';

export interface InputOptions extends VotesOptions {
  /** A study, or the path of a study file. Default: a draft, whose assumptions the result lists. */
  study?: string | Study;
  /** A column whose two groups' networks are compared. */
  compare?: string;
  /** Picks two of that column's groups. */
  groups?: readonly string[];
  /** For votes: the most statements in the network, from 2 to 150. Default: 50. */
  statements?: number;
}

export interface NetworkInput {
  panel: Panel;
  assumptions: string[];
  /** Where the file held votes: they, and the positions of the statements that are the items. */
  source?: { votes: Votes; statements: number[] };
}

/** Reads a panel, a one-wave survey or votes. A study file, or a column to compare, settles that it is no votes. */
export async function readNetworkInput(path: string, options: InputOptions): Promise<NetworkInput> {
  const { study, compare: column, groups, statements: most = 50 } = options;
  if (groups && (!column || groups.length !== 2))
    throw new InputError(
      '--groups takes two values of the column in --compare, such as --compare party --groups left,right.',
    );
  if (study !== undefined || column !== undefined || (await fileKind(path, options)) === 'panel') {
    const compare =
      column === undefined ? undefined : { column, groups: groups && ([groups[0], groups[1]] as [string, string]) };
    return readPanel(path, { ...options, compare });
  }
  if (!(Number.isInteger(most) && most >= 2 && most <= panelLimits.items))
    throw new InputError(`statements is ${most}. Give a whole number from 2 to ${panelLimits.items}.`);
  const { votes } = await (await import('../check/load-votes.js')).loadVotes(path, options);
  const statements = chooseStatements(votes, most);
  const assumption =
    `The file holds votes. The items are the ${statements.length} most voted of its ${votes.statements.length} statements that have ` +
    'enough shared voters. Agree is 1, disagree is -1, and a pass is a missing answer.';
  return { panel: votesPanel(votes, statements), assumptions: [assumption], source: { votes, statements } };
}
