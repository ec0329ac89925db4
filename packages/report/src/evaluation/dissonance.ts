import type { PredictionBreakdown } from '@beliefspace/prediction';
import { MOST_ATTRIBUTES } from '../belief/names.js';
import { histogram } from '../charts/histogram.js';
import { scatter } from '../charts/scatter.js';
import { correlationText } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { accuracyCurve, binCells } from './accuracy.js';

const AXIS = 'Relative dissonance (d*)';

/** Figure 6 of Lee et al. (2024). */
export function dissonanceSection(breakdown: PredictionBreakdown): Section {
  const { dissonance, groupings, categories, categoryCorrelation } = breakdown;
  return {
    title: 'Relative dissonance',
    blocks: [
      'Relative dissonance, d* = (d_max − d_min) / d_min, says how much farther the farther belief is. At 0 the two ' +
        'are equally near.',
      accuracyCurve({
        name: 'accuracy-dissonance',
        title: 'Accuracy by d*',
        rows: dissonance.map((bin) => binCells(bin, AXIS)),
        x: AXIS,
      }),
      histogram({
        name: 'dissonance',
        title: 'The distribution of d*',
        rows: dissonance.map(({ from, to, votes }) => ({ From: from, To: to, Votes: votes })),
        axis: AXIS,
        y: 'Votes',
      }),
      ...groupings.slice(0, MOST_ATTRIBUTES).map(({ attribute, curves }, place) =>
        accuracyCurve({
          name: `accuracy-dissonance-${place + 1}`,
          title: `Accuracy by d* and ${attribute}`,
          rows: curves.flatMap(({ group, bins }) => bins.map((bin) => ({ Group: group, ...binCells(bin, AXIS) }))),
          x: AXIS,
          series: 'Group',
        }),
      ),
      categories.length > 1 &&
        scatter({
          name: 'category-dissonance',
          title: 'Categories by d* and macro F1',
          caption: `Each dot is a category: ${correlationText(categoryCorrelation)}.`,
          wide: true,
          rows: categories.map((row) => ({
            Category: row.category,
            'Mean d*': row.dissonance,
            'Macro F1': row.macroF1,
          })),
          x: 'Mean d*',
          y: 'Macro F1',
          label: 'Category',
          line: categoryCorrelation ? 'all' : undefined,
        }),
      {
        name: 'group-tests',
        title: 'Differences in accuracy between groups, at the same d*',
        caption:
          'Each group against the others, smallest p first. The paper’s t test takes every vote as independent. The ' +
          'other allows for one person’s votes being alike, and is then corrected for the attribute’s number of tests.',
        rows: groupings
          .flatMap(({ attribute, tests }) => tests.map((test) => ({ attribute, ...test })))
          .sort((a, b) => a.p - b.p)
          .map(({ attribute, group, from, to, difference, paperP, p, adjustedP }) => ({
            Attribute: attribute,
            Group: group,
            'd* from': from,
            'd* to': to,
            Difference: difference,
            'p, as in the paper': paperP,
            'p, by person': p,
            'p, corrected': adjustedP,
          })),
        shown: 10,
      },
    ],
  };
}
