import { quote } from '@beliefspace/core';
import type { PanelCheck, PanelDraft, VotesCheck } from '@beliefspace/workflows/check';
import { textTable } from './output.js';

const FORMATS: Record<VotesCheck['format'], string> = {
  polis: 'A Polis export',
  'polis-database': "A table of Polis's database, in which -1 is agree",
  long: 'A table with one row per vote',
  matrix: 'A person-by-statement matrix',
  'debate-org': "Debate.org's debates",
  'debate-org-users': "Debate.org's users, with their stances on the big issues",
};

const LEFT_OUT: Record<keyof VotesCheck['leftOut'], string> = {
  passes: 'passes',
  blanks: 'entries without a vote',
  revotes: 'votes replaced by a later one',
  repeats: 'repeated votes',
  conflicts: 'votes that contradict each other',
  rejected: 'votes on rejected or empty statements',
  onMetaStatements: 'votes on statements about the voter',
  onIgnoredStatements: 'votes on ignored statements',
  onDroppedTitles: 'votes on dropped titles',
};

const SHOWN = 20;

function section(heading: string, lines: readonly string[]): string[] {
  const more = lines.length > SHOWN ? [`and ${lines.length - SHOWN} more (--json lists all)`] : [];
  return lines.length > 0 ? ['', `${heading}:`, ...[...lines.slice(0, SHOWN), ...more].map((line) => `  ${line}`)] : [];
}

function describeAgreement({ titleAgreement: labels }: VotesCheck): string[] {
  if (!labels) return [];
  return section(`Your labels (${labels.titles} titles, ${labels.raters} raters)`, [
    `agreement of the filter with most raters: ${labels.agreement?.toFixed(3) ?? 'undefined'} (${labels.ties} ties left out)`,
    `Fleiss' kappa among the raters: ${labels.fleissKappa?.toFixed(3) ?? 'undefined'}`,
  ]);
}

function describeVotes(result: VotesCheck): string {
  const { people, statements, votes, agree, disagree, leftOut, mergedStatements, droppedTitles, testResponses } =
    result;
  const reasons = Object.keys(LEFT_OUT) as (keyof typeof LEFT_OUT)[];
  return [
    `${FORMATS[result.format]}: ${people} people, ${statements} statements, ${votes} votes (${agree} agree, ${disagree} disagree).`,
    ...(mergedStatements > 0 ? [`Statements merged into another with the same text: ${mergedStatements}.`] : []),
    ...(testResponses > 0 ? [`Previews, tests and spam left out: ${testResponses}.`] : []),
    ...section('First statements', result.examples.map(quote)),
    ...section(
      'Groups',
      result.groups.map((row) => `${row.attribute}: ${row.people} people in ${row.groups} groups`),
    ),
    ...section(
      'Left out',
      reasons.filter((reason) => leftOut[reason] > 0).map((reason) => `${LEFT_OUT[reason]}: ${leftOut[reason]}`),
    ),
    ...section(
      'Similar ids, which count as different people',
      result.similarIds.map((ids) => ids.map(quote).join(', ')),
    ),
    ...section('Statements about the voter, read as groups', result.metaStatements.map(quote)),
    ...section('Ignored statements', result.ignoredStatements.map(quote)),
    ...section('Columns left out', result.ignoredColumns.map(quote)),
    ...section(
      'Dropped titles',
      droppedTitles.map(({ title, reason }) => `${quote(title)} (${reason})`),
    ),
    ...describeAgreement(result),
  ].join('\n');
}

function describePanel(read: PanelCheck): string {
  const { people, waves, items, byWave, missingAnswers, assumptions } = read;
  const rows = byWave.map(({ wave, present, complete }) => [quote(wave), String(present), String(complete)]);
  return [
    `A panel: ${people} people, ${waves} ${waves === 1 ? 'wave' : 'waves'}, ${items} items; ${missingAnswers} of ${people * waves * items} answers are missing.`,
    '',
    textTable([['Wave', 'People', 'Complete'], ...rows]),
    ...section('Assumed', assumptions),
    ...(read.isDraft ? ['', describeDraft(read)] : []),
  ].join('\n');
}

/** The study is JSON with one line per item. */
export function describeDraft({ study }: PanelDraft): string {
  const json = JSON.stringify(study, null, 2).replace(/\n {6,}|\n {4}(?=\})/g, ' ');
  return `A draft to correct, save and give to --study:\n${json}`;
}

export const describeCheck = (read: VotesCheck | PanelCheck): string =>
  read.kind === 'panel' ? describePanel(read) : describeVotes(read);
