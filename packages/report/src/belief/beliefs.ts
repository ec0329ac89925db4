import { stanceOf, statementOf } from '@beliefspace/core';
import type { BeliefMap } from '@beliefspace/geometry';
import { onSide } from '@beliefspace/groups';
import { scatter } from '../charts/scatter.js';
import { fixed, percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { TALLY_KEY } from '../kit/tally.js';
import { beliefCells, componentCells, coordinate, endNames, endRows, indices, STANCES } from './names.js';

export function beliefsSection(map: BeliefMap): Section {
  const { layout, umap, votes } = map;
  const beliefs = indices(layout.scores.count);
  const rows = beliefs.map((belief) => ({
    ...beliefCells(votes, belief),
    People: onSide(votes.tallies[statementOf(belief)], stanceOf(belief)),
    ...componentCells(layout.scores, belief),
  }));
  const [first, second] = layout.explained.map((share) => percent(share, 1));
  const sampled = umap && umap.fitted < beliefs.length;
  return {
    title: 'Beliefs',
    blocks: [
      scatter({
        name: 'beliefs',
        title: 'Beliefs on the principal components',
        caption: `Each dot is a belief, and darker shading marks more of them. PC1 holds ${first} of the variance and PC2 ${second}.`,
        rows,
        x: 'PC1',
        y: 'PC2',
        notes: endNames(votes, layout.ends).filter(Boolean),
        series: 'Stance',
        legend: STANCES,
        density: true,
      }),
      umap &&
        scatter({
          name: 'beliefs-umap',
          title: 'Beliefs laid out by UMAP',
          caption:
            'UMAP keeps neighbours together; its distances between clusters mean little.' +
            (sampled ? ` It placed ${fixed(umap.fitted, 0)} beliefs, and each other stands among its nearest.` : ''),
          rows: beliefs.map((belief) => ({
            ...beliefCells(votes, belief),
            'UMAP 1': coordinate(umap.points, belief, 0),
            'UMAP 2': coordinate(umap.points, belief, 1),
          })),
          x: 'UMAP 1',
          y: 'UMAP 2',
          series: 'Stance',
          legend: STANCES,
          density: true,
        }),
      {
        name: 'first-component',
        title: 'The beliefs at the ends of PC1 and PC2',
        caption: `The sign of a component is arbitrary. ${TALLY_KEY}`,
        rows: endRows(votes, layout.ends),
        shown: 20,
      },
    ],
  };
}
