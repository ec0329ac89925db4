import type { Vectors } from '@beliefspace/core';
import type { BeliefMap } from '@beliefspace/geometry';
import type { Grouping, VoteMap } from '@beliefspace/groups';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { counted, percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { Row } from '../kit/table.js';
import { componentCells, endNames, MOST_ATTRIBUTES, SOURCES } from './names.js';

/** A row for each person who is in one of the groups. */
export const peopleRows = ({ people }: VoteMap, { groups, groupOf }: Grouping, cells: (person: number) => Row): Row[] =>
  [...groupOf.keys()]
    .filter((person) => groupOf[person] >= 0)
    .map((person) => ({
      ...(people.ids && { Person: people.ids[person] }),
      Group: groups[groupOf[person]],
      ...cells(person),
    }));

function peopleFigure(map: BeliefMap, tuned: boolean, scores: Vectors, place: number): Block {
  const { votes, people } = map;
  const { groupings } = votes.people;
  const { attribute, groups } = groupings[place];
  const source = tuned ? 'space' : 'untuned';
  const separation = people.separations.find((row) => row.attribute === attribute && row.vectors === source);
  const stage = people.untunedScores ? (tuned ? ', in this space' : ', by the untuned encoder') : '';
  const rows = peopleRows(votes, groupings[place], (person) => componentCells(scores, person));
  const between = separation ? ` The groups account for ${percent(separation.variance, 1)} of the variance.` : '';
  return scatter({
    name: `people${groupings.length > 1 ? `-${place + 1}` : ''}${tuned ? '' : '-untuned'}`,
    title: `${attribute}${stage}`,
    caption: `${counted(rows.length, 'person', 'people')}, each at the mean of their beliefs.${between}`,
    rows,
    x: 'PC1',
    y: 'PC2',
    notes: endNames(votes, ((!tuned && map.untunedLayout) || map.layout).ends).filter(Boolean),
    series: 'Group',
    legend: swatches(groups),
  });
}

export function peopleSection(map: BeliefMap): Section {
  const { scores, untunedScores, separations } = map.people;
  const { groupings } = map.votes.people;
  const figures = groupings
    .slice(0, MOST_ATTRIBUTES)
    .flatMap((_, place) => [
      untunedScores && peopleFigure(map, false, untunedScores, place),
      peopleFigure(map, true, scores, place),
    ]);
  return {
    title: 'People',
    blocks: [
      ...figures,
      {
        name: 'groups',
        title: 'How far apart the groups lie',
        caption:
          'In all dimensions. “Placed” is the share of people nearest to their own group’s centre, averaged over the ' +
          'groups. People who vote alike lie together under any vectors, so compare with the random ones. Groups of under ' +
          'five people, and all but the seven largest, are left out. Groups that were themselves computed from the votes, ' +
          'as Polis’s are, lie apart by construction.',
        rows: groupings.flatMap(({ attribute, groups, groupOf, leftOut }) =>
          separations
            .filter((row) => row.attribute === attribute)
            .map(({ vectors, variance, accuracy }) => ({
              Attribute: attribute,
              Groups: groups.length,
              People: groupOf.filter((group) => group >= 0).length,
              'Left out': leftOut,
              'Variance between': variance,
              Placed: accuracy,
              Vectors: SOURCES[vectors],
            })),
        ),
      },
    ],
  };
}
