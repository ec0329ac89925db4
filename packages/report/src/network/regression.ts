import type { Change } from '@beliefspace/network';
import { extent } from '../charts/chart.js';
import { curves } from '../charts/curves.js';
import type { Block } from '../kit/blocks.js';
import { fixed } from '../kit/format.js';
import { AS_PUBLISHED, intervalCells } from './names.js';

export function regressionBlocks({ regression, points }: Change): Block[] {
  if (!regression) return [];
  const { terms, atMean, rSquared } = regression;
  const fitted = extent(points.map(({ energyBefore, energyAfter }) => energyBefore - energyAfter)).map((drop) => ({
    'Drop in energy': drop,
    'Fitted absolute change': atMean.change + terms[0].estimate * (drop - atMean.drop),
  }));
  return [
    curves({
      name: 'change-by-drop',
      title: `Change by the drop in energy ${AS_PUBLISHED}`,
      caption: `From the regression below, with the other terms at their sample values. The slope’s 95% interval is ${fixed(terms[0].lower, 3)} to ${fixed(terms[0].upper, 3)}.`,
      rows: fitted,
      x: 'Drop in energy',
      y: 'Fitted absolute change',
      domain: extent([0, ...fitted.map((row) => row['Fitted absolute change'])]),
    }),
    {
      name: 'change-regression',
      title: `Regression of absolute change ${AS_PUBLISHED}`,
      caption: `R² = ${fixed(rSquared, 3)}.`,
      rows: terms.map((term) => ({ Term: term.term, Estimate: term.estimate, ...intervalCells(term) })),
    },
  ];
}
