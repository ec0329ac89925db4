import type { Agreement, GroupAgreement, IssueAnalysis } from '@beliefspace/geometry';
import { ranking } from '../charts/ranking.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { quoted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { Row } from '../kit/table.js';
import { MOST_ATTRIBUTES, stanceName } from './names.js';

function attributeBlocks({ statements }: IssueAnalysis, agreement: GroupAgreement, place: number): Block[] {
  const { attribute, groups, issues, divisive, bridging } = agreement;
  const cells = ({ issue, shares, votes }: Agreement): Row => ({
    Statement: statements[issue].text,
    ...Object.fromEntries(groups.map((group, i) => [`Agree: ${group}`, shares[i]])),
    Votes: votes.reduce((total, count) => total + count),
  });
  const sure = new Set(divisive);
  const others = issues.filter((issue) => !sure.has(issue)).sort((a, b) => b.gapLow - a.gapLow);
  return [
    ranking({
      name: `divisive-shares-${place + 1}`,
      title: `${attribute}: what divides the groups`,
      wide: true,
      rows: divisive
        .slice(0, 10)
        .flatMap(({ issue, shares }) =>
          groups.map((Group, i) => ({ Statement: statements[issue].text, Group, 'Share who agree': shares[i] })),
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
      caption: 'The shares who agree, among those who agreed or disagreed, ordered by the gap’s lower 95% limit.',
      rows: [...divisive, ...others].map((row) => ({ ...cells(row), Gap: row.gap, 'Gap at least': row.gapLow })),
      shown: Math.min(10, divisive.length || 3),
    },
    bridging.length === 0 && `No statement clearly has a majority in every group under ${quoted(attribute)}.`,
    {
      name: `bridging-${place + 1}`,
      title: `${attribute}: what bridges the groups`,
      caption: 'Every group takes the same side. The order is by the lower 95% limit in the least convinced group.',
      rows: bridging.map((row) => ({ ...cells(row), Side: stanceName(row.stance), 'Support at least': row.consensus })),
      shown: 10,
    },
  ];
}

export function agreementSection(issues: IssueAnalysis): Section {
  const { agreements, halves } = issues;
  return {
    title: 'Divisive and bridging statements',
    blocks: [
      halves &&
        agreements.length > 0 &&
        'People had no groups, so these lists compare the two halves of the first principal component. The same votes ' +
          'drew that line, which widens the gaps.',
      ...agreements.slice(0, MOST_ATTRIBUTES).flatMap((agreement, place) => attributeBlocks(issues, agreement, place)),
    ],
  };
}
