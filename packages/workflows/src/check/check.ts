import { isInputError, panelAnswers } from '@beliefspace/core';
import { type ColumnDescription, draftPanel, readPanel, type Study } from '@beliefspace/data';
import { checkOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { inputKind } from './input-kind.js';
import { type LoadedSummary, readFilteredVotes, type VotesOptions } from './load-votes.js';
import { type TitleAgreement, titleAgreement } from './title-agreement.js';

export type CheckOptions = OptionsOf<typeof checkOptions> & VotesOptions;

export interface VotesCheck extends LoadedSummary {
  kind: 'votes';
  /** The first few statements, to show that the right column was read. */
  examples: string[];
  /** For each attribute that the file gives, the number of groups and of people in them. */
  groups: { attribute: string; groups: number; people: number }[];
  titleAgreement?: TitleAgreement;
}

export interface PanelCheck {
  kind: 'panel';
  people: number;
  waves: number;
  items: number;
  /** In their order, each with the people who gave any answer, and those who gave all. */
  byWave: { wave: string; present: number; complete: number }[];
  missingAnswers: number;
  /** The study that was given, or else a draft, which can be saved as a study file. */
  study: Study;
  isDraft: boolean;
  /** What the draft assumed, and which rows were left out. */
  assumptions: string[];
  /** How many of Qualtrics's previews, tests and spam were left out. */
  testResponses: number;
  columns: ColumnDescription[];
}

async function checkVotes(path: string, options: CheckOptions): Promise<VotesCheck> {
  const { votes, groups, summary } = await readFilteredVotes(path, options);
  const { titleLabels, titleFilter = 'rules' } = options;
  return {
    kind: 'votes',
    ...summary,
    examples: votes.statements.slice(0, 3).map(({ text }) => text),
    groups: [...new Set(groups.map(({ attribute }) => attribute))].map((attribute) => {
      const members = groups.filter((member) => member.attribute === attribute);
      return { attribute, groups: new Set(members.map(({ group }) => group)).size, people: members.length };
    }),
    titleAgreement: titleLabels === undefined ? undefined : await titleAgreement(titleLabels, titleFilter, options),
  };
}

async function checkPanel(path: string, options: CheckOptions): Promise<PanelCheck> {
  const { panel, describeColumns, ...read } = await readPanel(path, options);
  const [people, waves, items] = [panel.people.length, panel.waves.length, panel.items.length];
  const answers = panelAnswers(panel);
  const byWave = panel.waves.map((wave) => ({ wave, present: 0, complete: 0 }));
  let missingAnswers = 0;
  for (let row = 0; row < people * waves; row++) {
    let missing = 0;
    for (let item = 0; item < items; item++) if (Number.isNaN(answers[row * items + item])) missing++;
    if (missing < items) byWave[row % waves].present++;
    if (missing === 0) byWave[row % waves].complete++;
    missingAnswers += missing;
  }
  return {
    kind: 'panel',
    people,
    waves,
    items,
    byWave,
    missingAnswers,
    isDraft: !options.study,
    ...read,
    columns: describeColumns(),
  };
}

/**
 * Reads votes or a panel as the other commands would, and says what was read and what was left out. Where it refuses
 * a panel whose table can be read, the `InputError` has a `draft`.
 */
export async function check(path: string, options: CheckOptions = {}): Promise<VotesCheck | PanelCheck> {
  validate(checkOptions, options);
  if ((await inputKind(path, options)) === 'votes') return checkVotes(path, options);
  return checkPanel(path, options).catch(async (error) => {
    const draft = isInputError(error) && (await draftPanel(path, options).catch(() => undefined));
    throw draft ? Object.assign(error, { draft }) : error;
  });
}
