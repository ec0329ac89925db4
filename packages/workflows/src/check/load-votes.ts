import { InputError, type JobOptions, option } from '@beliefspace/core';
import {
  countVotes,
  groupsAmong,
  keepStatements,
  readVotes,
  refuseFileOptions,
  type VotesRead,
  type VotesSummary,
} from '@beliefspace/data';
import { type OptionsOf, votesOptions } from '../options/index.js';
import { validate } from '../validate.js';
import { languageModelOf } from './language-model.js';
import { filterTitles, type TitleFilter } from './title-filter.js';

export type VotesOptions = OptionsOf<typeof votesOptions> & JobOptions;

export interface LoadedSummary extends VotesSummary {
  leftOut: VotesSummary['leftOut'] & { onDroppedTitles: number };
  titleFilter: TitleFilter;
  droppedTitles: { title: string; reason: string }[];
  /** Titles that are kept because the model gave no verdict. */
  unansweredTitles: number;
}

export interface LoadedVotes extends VotesRead {
  summary: LoadedSummary;
}

/** As `loadVotes`, without warnings about what the summary says. */
export async function readFilteredVotes(path: string, options: VotesOptions): Promise<LoadedVotes> {
  validate(votesOptions, options);
  if (options.titleFilter === 'model') languageModelOf(options);
  // A job's other files share its `sheet` and `encoding`.
  const others = Object.entries(options).filter(
    ([key, file]) => /^(groups|vectors|sts|titleLabels)$/.test(key) && file,
  );
  await refuseFileOptions(options, path, ...others.map(([, file]) => String(file)));
  const read = await readVotes(path, options);
  const { titleFilter = read.summary.format === 'debate-org' ? 'rules' : 'none' } = options;
  const titles = read.votes.statements.map(({ text }) => text);
  const { reasons, unanswered: unansweredTitles } = await filterTitles(titles, titleFilter, options);
  const droppedTitles = reasons.flatMap((reason, index) => (reason ? [{ title: titles[index], reason }] : []));
  if (droppedTitles.length === titles.length) {
    throw new InputError(
      `The title filter drops every statement of ${path}. Give `,
      option('titleFilter', 'none'),
      '.',
    );
  }
  const votes = droppedTitles.length > 0 ? keepStatements(read.votes, (_, index) => !reasons[index]) : read.votes;
  const counts = countVotes(votes);
  const leftOut = { ...read.summary.leftOut, onDroppedTitles: read.summary.votes - counts.votes };
  return {
    votes,
    groups: groupsAmong(read.groups, votes),
    summary: { ...read.summary, ...counts, leftOut, titleFilter, droppedTitles, unansweredTitles },
  };
}

/** Reads votes as every command does: `readVotes`, then the title filter. It warns of whatever a user may not expect. */
export async function loadVotes(path: string, options: VotesOptions = {}): Promise<LoadedVotes> {
  const loaded = await readFilteredVotes(path, options);
  const { droppedTitles, ignoredColumns, format, leftOut, similarIds, testResponses } = loaded.summary;
  const counts = {
    'titles that state no belief': droppedTitles.length,
    'previews, tests and spam': testResponses,
    'columns without votes': ignoredColumns.length,
    'votes that contradict each other': leftOut.conflicts,
  };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${what} (${count})`] : []));
  if (parts.length > 0)
    options.onWarning?.(`Left out of ${path}: ${parts.join(', ')}. A check of the file tells more.`);
  if (format === 'polis-database') options.onWarning?.(`${path} is from Polis's database, so -1 is read as agree.`);
  if (similarIds.length > 0) {
    options.onWarning?.(
      `${path} has ids such as ${JSON.stringify(similarIds[0])}, which count as different people. If they are one, spell them alike.`,
    );
  }
  return loaded;
}
