import { type Agreement, answered, type GroupAgreement, type VoteMap } from '@beliefspace/groups';
import { ranking } from '../charts/ranking.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { quoted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { Row } from '../kit/table.js';
import { TALLY_KEY } from '../kit/tally.js';
import { MOST_ATTRIBUTES, stanceName } from './names.js';

function attributeBlocks({ statements }: VoteMap['issues'], agreement: GroupAgreement, place: number): Block[] {
  const { attribute, groups, issues, divisive, bridging } = agreement;
  const among = groups.map((group) => (groups.length > 1 ? `Among ${group}` : group));
  const cells = ({ issue, shares, votes, tallies }: Agreement, measures: Row): Row => ({
    Statement: statements[issue].text,
    ...Object.fromEntries(groups.map((group, i) => [`Share who agree, passes aside: ${group}`, shares[i]])),
    Votes: votes.reduce((total, count) => total + count),
    ...measures,
    ...Object.fromEntries(among.map((heading, i) => [heading, tallies[i]])),
  });
  const common: Block[] = [
    bridging.length === 0 && `No statement clearly has a majority in every group under ${quoted(attribute)}.`,
    {
      name: `bridging-${place + 1}`,
      title: groups.length > 1 ? `${attribute}: what bridges the groups` : 'The clearest majorities',
      caption: `In every group, most of those who answered take the same side. The order is by the lower 95% limit in the least convinced group. ${TALLY_KEY}`,
      rows: bridging.map((row) => cells(row, { Side: stanceName(row.stance), 'Support at least': row.consensus })),
      columns: ['Statement', 'Side', ...among],
      shown: 10,
    },
  ];
  if (groups.length < 2) return common;

  const sure = new Set(divisive);
  const others = issues.filter((issue) => !sure.has(issue)).sort((a, b) => b.gapLow - a.gapLow);
  return [
    ranking({
      name: `divisive-shares-${place + 1}`,
      title: `${attribute}: what divides the groups`,
      caption: 'The share is of all who answered, passes included. The table of the widest gaps has the counts.',
      wide: true,
      rows: divisive.slice(0, 10).flatMap(({ issue, shares, tallies }) =>
        groups.map((Group, i) => ({
          Statement: statements[issue].text,
          Group,
          'Share who agree': shares[i] && tallies[i].agree / answered(tallies[i]),
          Answers: tallies[i],
        })),
      ),
      label: 'Statement',
      x: 'Share who agree',
      series: 'Group',
      perLine: groups.length,
      legend: swatches(groups),
      mark: 'dot',
      domain: [0, 1],
    }),
    divisive.length === 0 && `No statement clearly divides people by ${quoted(attribute)}.`,
    {
      name: `divisive-${place + 1}`,
      title: `${attribute}: the widest gaps`,
      caption: `The order is by the lower 95% limit of the gap among those who took a side. ${TALLY_KEY}`,
      rows: [...divisive, ...others].map((row) => cells(row, { Gap: row.gap, 'Gap at least': row.gapLow })),
      columns: ['Statement', ...among],
      shown: Math.min(10, divisive.length),
    },
    ...common,
  ];
}

export const agreementSection = ({ issues }: VoteMap): Section => ({
  title: 'Divisive and bridging statements',
  blocks: issues.agreements
    .slice(0, MOST_ATTRIBUTES)
    .flatMap((agreement, place) => attributeBlocks(issues, agreement, place)),
});

export function statementsSection({ statements, tallies, selfDescriptions }: VoteMap): Section {
  const row = (statement: number): Row => ({ Statement: statements[statement].text, Everyone: tallies[statement] });
  return {
    title: 'Statements',
    blocks: [
      {
        name: 'statements',
        title: 'The statements, most answered first',
        caption: TALLY_KEY,
        rows: [...statements.keys()].sort((a, b) => answered(tallies[b]) - answered(tallies[a])).map(row),
      },
      {
        name: 'self-descriptions',
        title: 'Statements that describe the voter',
        caption: `By their wording these state no view, so no finding or ranking holds them. ${TALLY_KEY}`,
        rows: selfDescriptions.map(row),
        shown: 50,
      },
    ],
  };
}
