import type { BeliefMap } from '@beliefspace/geometry';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { counted, percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { type Coordinates, componentCells, indices, MOST_ATTRIBUTES } from './names.js';

type Grouping = BeliefMap['people']['groupings'][number];

function peopleFigure({ people }: BeliefMap, tuned: boolean, scores: Coordinates, place: number): Block {
  const grouping: Grouping | undefined = people.groupings[place];
  const separation = tuned ? grouping?.separation : grouping?.untunedSeparation;
  const stage = people.untunedScores ? `, ${tuned ? 'after' : 'before'} fine-tuning` : '';
  const shown = indices(scores.count).filter((person) => !grouping || grouping.groupOf[person] >= 0);
  const between = separation ? ` The groups account for ${percent(separation.variance, 1)} of the variance.` : '';
  return scatter({
    name: `people${grouping ? `-${place + 1}` : ''}${tuned ? '' : '-untuned'}`,
    title: `${grouping?.attribute ?? 'People'}${stage}`,
    caption: `${counted(shown.length, 'person', 'people')}, each at the mean of their beliefs.${between}`,
    rows: shown.map((person) => ({
      ...(people.ids && { Person: people.ids[person] }),
      ...(grouping && { Group: grouping.groups[grouping.groupOf[person]] }),
      ...componentCells(scores, person),
    })),
    x: 'PC1',
    y: 'PC2',
    series: grouping && 'Group',
    legend: swatches(grouping?.groups ?? []),
  });
}

export function peopleSection(map: BeliefMap): Section {
  const { scores, untunedScores, groupings } = map.people;
  const figures = indices(Math.max(1, Math.min(groupings.length, MOST_ATTRIBUTES))).flatMap((place) => [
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
          'groups. Groups of under five people, and all but the seven largest, are left out. Groups that were themselves ' +
          'computed from the votes, as Polis’s are, lie apart by construction.',
        rows: groupings.map(({ attribute, groups, groupOf, leftOut, separation, untunedSeparation }) => ({
          Attribute: attribute,
          Groups: groups.length,
          People: groupOf.filter((group) => group >= 0).length,
          'Left out': leftOut,
          'Variance between': separation.variance,
          Placed: separation.accuracy,
          ...(untunedSeparation && {
            'Variance, untuned': untunedSeparation.variance,
            'Placed, untuned': untunedSeparation.accuracy,
          }),
        })),
      },
    ],
  };
}
