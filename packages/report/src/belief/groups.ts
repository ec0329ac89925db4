import type { VoteMap } from '@beliefspace/groups';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { counted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { TALLY_KEY } from '../kit/tally.js';
import { coordinate, endNames, endRows, MOST_ATTRIBUTES, stanceName } from './names.js';
import { peopleRows } from './people.js';

const PER_GROUP = 5;

function opinionFigure(map: VoteMap, place: number): Block {
  const { scores, groupings } = map.people;
  const rows = peopleRows(map, groupings[place], (person) => ({
    'Axis 1': coordinate(scores, person, 0),
    'Axis 2': coordinate(scores, person, 1),
  }));
  return scatter({
    name: `opinions-${place + 1}`,
    title: `${groupings[place].attribute}: where people stand`,
    caption: `${counted(rows.length, 'person', 'people')}, placed by their votes. Those with few votes stay near the centre.`,
    rows,
    x: 'Axis 1',
    y: 'Axis 2',
    notes: endNames(map, map.ends).filter(Boolean),
    series: 'Group',
    legend: swatches(groupings[place].groups),
  });
}

function representativeTable({ issues }: VoteMap, place: number): Block {
  const { attribute, groups, representative } = issues.agreements[place];
  const rows = groups.flatMap((Group, group) =>
    representative[group].slice(0, PER_GROUP).map(({ issue, stance, inside, outside }) => ({
      Group,
      Side: stanceName(stance),
      Statement: issues.statements[issue].text,
      'In the group': inside,
      'In the other groups': outside,
    })),
  );
  const caption = `Most of the group take this side, and clearly more of it than of the others. ${TALLY_KEY}`;
  return {
    name: `representative-${place + 1}`,
    title: `${attribute}: what represents each group`,
    caption,
    rows,
    shown: rows.length,
  };
}

export function groupsSection(map: VoteMap): Section {
  const { found, people, issues, counts } = map;
  const { groups, sizes, certainty, stability } = found;
  return {
    title: 'Opinion groups',
    blocks: [
      ...people.groupings.slice(0, MOST_ATTRIBUTES).map((_, place) => opinionFigure(map, place)),
      groups.length > 1 && {
        name: 'opinion-groups',
        title: found.attribute,
        caption:
          'Certainty is the members’ mean probability of belonging to the group. Stability is the group’s mean overlap ' +
          '(Jaccard’s) with itself when the people are resampled and grouped anew: under 0.75, do not rely on it.',
        rows: groups.map((Group, k) => ({
          Group,
          People: sizes[k],
          'Share of people': sizes[k] / counts.people,
          Certainty: certainty[k],
          Stability: stability[k],
        })),
      },
      ...issues.agreements.slice(0, MOST_ATTRIBUTES).map((_, place) => representativeTable(map, place)),
      {
        name: 'axes',
        title: 'What the axes mean',
        caption: `The people at each end tend to take these sides. ${TALLY_KEY}`,
        rows: endRows(map, map.ends),
      },
    ],
  };
}
