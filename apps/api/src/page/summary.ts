import type { PanelCheck, VotesCheck } from '@beliefspace/workflows/check';
import { h, list, note } from './dom.js';

const SHOWN = 10;

const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;

function listed(heading: string, lines: string[]): HTMLElement[] {
  const more = lines.length > SHOWN ? [`and ${lines.length - SHOWN} more`] : [];
  return lines.length > 0 ? [note(heading), list([...lines.slice(0, SHOWN), ...more])] : [];
}

function describeVotes(read: VotesCheck): HTMLElement[] {
  const { passes, blanks, revotes, repeats, conflicts, rejected, onDroppedTitles } = read.leftOut;
  const leftOut = Object.entries({
    Passes: passes,
    'Entries without a vote': blanks,
    'Votes that were replaced or repeated': revotes + repeats,
    'Votes that contradict each other': conflicts,
    'Votes on rejected statements or dropped titles': rejected + onDroppedTitles,
  }).flatMap(([what, number]) => (number > 0 ? [`${what}: ${number.toLocaleString('en')}`] : []));
  const counts = `${count(read.people, 'person', 'people')}, ${count(read.statements, 'statement')}, ${count(read.votes, 'vote')}`;
  return [
    h('p', {}, h('b', {}, counts), ` (${Math.round((100 * read.agree) / read.votes)}% agree)`),
    ...listed('First statements', read.examples),
    ...listed(
      'Groups',
      read.groups.map(({ attribute, groups }) => `${attribute}: ${count(groups, 'group')}`),
    ),
    ...listed('Left out', leftOut),
    ...listed('Columns left out', read.ignoredColumns),
    ...listed(
      'Similar ids, which count as different people',
      read.similarIds.map((ids) => ids.join(', ')),
    ),
  ];
}

function describePanel({ people, waves, items, missingAnswers, assumptions }: PanelCheck): HTMLElement[] {
  const counts = `${count(people, 'person', 'people')}, ${count(waves, 'wave')}, ${count(items, 'item')}`;
  return [
    h('p', {}, h('b', {}, counts), ` (${count(missingAnswers, 'answer')} missing)`),
    ...(assumptions.length > 0 ? [note('Assumed, unless you correct the study below'), list(assumptions)] : []),
  ];
}

/** What `check` read. */
export const describe = (read: VotesCheck | PanelCheck): HTMLElement[] =>
  read.kind === 'votes' ? describeVotes(read) : describePanel(read);
