import type { GroupSupport } from '@beliefspace/workflows/space';
import { textTable } from './output.js';

const percent = (share: number): string => share.toLocaleString('en', { style: 'percent' });
const ANSWERS = ['Agree', 'Disagree', 'Pass'];
const counts = ({ agree, disagree, pass }: GroupSupport['tally']): string[] => [agree, disagree, pass].map(String);

function describeFigures(rows: GroupSupport[]): string {
  const [{ basis }] = rows;
  if (basis === 'none') {
    return 'No voted statement is about this, so its text tells nothing of the support. Ask a few people to vote on it.';
  }
  return textTable([
    ['Group', 'People', 'Expected to agree', '90% interval', ...(basis === 'votes' ? ANSWERS : [])],
    ...rows.map(({ attribute, group, people, expected, interval, tally }) => [
      group === null ? 'Everyone' : `${attribute}: ${group}`,
      String(people),
      percent(expected),
      interval?.map(percent).join(' to ') ?? '',
      ...(basis === 'votes' ? counts(tally) : []),
    ]),
  ]);
}

function describeEvidence({ basis, direction, evidence }: GroupSupport): string[] {
  if (basis === 'none' || evidence.length === 0) return [];
  const lines = evidence.map(
    ({ statement, relation, agree, disagree, pass }) =>
      `  ${relation}: ${JSON.stringify(statement)}\n    ${agree} agree, ${disagree} disagree, ${pass} pass`,
  );
  const unchecked = 'Direction was not checked: the interval also covers the opposite of the nearest statement.';
  return [['The nearest voted statements:', ...lines].join('\n'), ...(direction === 'not checked' ? [unchecked] : [])];
}

/** Each draft's rows start with that for everyone. */
export function describeSupport(rows: GroupSupport[]): string {
  const starts = [...rows.keys()].filter((row) => rows[row].group === null);
  return starts
    .flatMap((start, i) => [
      ...(starts.length > 1 ? [`${i + 1}. ${JSON.stringify(rows[start].statement)}`] : []),
      describeFigures(rows.slice(start, starts[i + 1])),
      ...describeEvidence(rows[start]),
    ])
    .join('\n\n');
}
