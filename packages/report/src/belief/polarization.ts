import type { IssueAnalysis } from '@beliefspace/geometry';
import { ranking } from '../charts/ranking.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { fixed, listed, quoted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { textWidth } from '../kit/text-width.js';
import { MOST_ATTRIBUTES, SOURCES, STANCES, stanceName } from './names.js';

const isShort = (text: string): boolean => textWidth(text) < 170;

function gapFigures({ agreements, correlations, polarization, statements }: IssueAnalysis): Block[] {
  return agreements.slice(0, MOST_ATTRIBUTES).map(({ attribute, groups, issues }, place) => {
    const correlation = correlations.find((row) => row.attribute === attribute && row.vectors === 'space');
    if (!correlation) return undefined;
    const gaps = new Map(issues.map(({ issue, gap }) => [issue, gap]));
    const rows = polarization
      .filter(({ issue }) => gaps.has(issue))
      .map(({ issue, euclidean }) => ({
        Issue: statements[issue].text,
        'Gap in the share who agree': gaps.get(issue) ?? null,
        'Euclidean distance between the sides': euclidean,
      }));
    return scatter({
      name: `gap-${place + 1}`,
      title: `Distance against the gap by ${attribute}`,
      caption: `Each dot is an issue, the most polarizing first. The gap, among those who took a side, is ${groups.length > 2 ? 'the widest among' : 'between'} ${listed(groups.map(quoted))}. r = ${fixed(correlation.euclidean)}.`,
      wide: true,
      rows,
      x: 'Gap in the share who agree',
      y: 'Euclidean distance between the sides',
      label: 'Issue',
      line: 'all',
    });
  });
}

export function polarizationSection(issues: IssueAnalysis): Section {
  const { polarization, statements, examples, correlations } = issues;
  if (!polarization.length) return { title: 'Polarization', blocks: ['No issue has five people on each side.'] };
  const ranked = polarization.filter(({ score }) => score !== null);
  return {
    title: 'Polarization',
    blocks: [
      ranking({
        name: 'polarization-ranking',
        title: 'The most polarizing issues',
        caption:
          'The whole bar is the distance between the two sides’ centres. Its blue part, the score, is what remains ' +
          'after allowing for chance and for unequal sides. An issue is ranked only if at least a fifth of its voters are on the smaller side.',
        wide: true,
        rows: ranked.map(({ issue, euclidean, score }) => ({
          Issue: statements[issue].text,
          Score: Math.max(score ?? 0, 0),
          'Distance between the sides': euclidean,
        })),
        label: 'Issue',
        x: 'Score',
        behind: 'Distance between the sides',
        mark: 'bar',
        shown: ranked.every(({ issue }) => isShort(statements[issue].text)) ? 50 : 15,
      }),
      {
        name: 'polarization',
        title: 'Polarization by issue',
        caption: 'The methods section gives the formulas.',
        rows: polarization.map(({ issue, agree, disagree, euclidean, cosine, chance, adjusted, score }) => ({
          Issue: statements[issue].text,
          Agree: agree,
          Disagree: disagree,
          Euclidean: euclidean,
          Cosine: cosine,
          Chance: chance,
          Adjusted: adjusted,
          Score: score,
        })),
        shown: Math.min(10, ranked.length || 10),
      },
      ...examples.map(({ issue, people }, place) =>
        scatter({
          name: `sides-${place + 1}`,
          title: place === 3 ? 'People on the lowest-ranked issue' : `People on the issue ranked ${place + 1}`,
          caption: `${quoted(statements[issue].text)}. Each person is placed by their other votes.`,
          rows: people.map(({ x, y, stance }) => ({ Stance: stanceName(stance), PC1: x, PC2: y })),
          x: 'PC1',
          y: 'PC2',
          series: 'Stance',
          legend: STANCES,
        }),
      ),
      ...gapFigures(issues),
      {
        name: 'gap-correlations',
        title: 'Correlation of the distance with the gap between groups',
        caption:
          'Pearson’s r over issues, for three distances. Random vectors know nothing of the texts: their r is what ' +
          'shared voting patterns give by themselves.',
        rows: correlations.map(({ attribute, vectors, issues, euclidean, cosine, adjusted }) => ({
          Attribute: attribute,
          Vectors: SOURCES[vectors],
          Issues: issues,
          Euclidean: euclidean,
          Cosine: cosine,
          Adjusted: adjusted,
        })),
      },
    ],
  };
}
