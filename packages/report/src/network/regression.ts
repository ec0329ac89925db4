import type { Change } from '@beliefspace/network';
import { extent } from '../charts/chart.js';
import { curves } from '../charts/curves.js';
import type { Block } from '../kit/blocks.js';
import { fixed, pInline } from '../kit/format.js';
import { AS_PUBLISHED, intervalCells } from './names.js';

export function regressionBlocks({ regression, points }: Change): Block[] {
  if (!regression) return [];
  const { terms, atMean, rSquared } = regression;
  const { estimate, lower, upper } = terms[0];
  const [least, most] = extent(points.map(({ energyBefore, energyAfter }) => energyBefore - energyAfter));
  const fitted = [least, atMean.drop, most].map((drop) => {
    const along = (slope: number): number => atMean.change + slope * (drop - atMean.drop);
    const [Low, High] = extent([lower, upper].map(along));
    return { 'Drop in energy': drop, 'Fitted absolute change': along(estimate), Low, High };
  });
  return [
    curves({
      name: 'change-by-drop',
      title: `Change by the drop in energy ${AS_PUBLISHED}`,
      caption: `From the regression of absolute change, with the other terms at their sample values. The band is the slope’s 95% interval, ${fixed(lower, 3)} to ${fixed(upper, 3)} (${pInline(terms[0].p)}).`,
      rows: fitted,
      x: 'Drop in energy',
      y: 'Fitted absolute change',
      interval: ['Low', 'High'],
      band: true,
      domain: extent([0, ...fitted.flatMap(({ Low, High }) => [Low, High])]),
    }),
    {
      name: 'change-regression',
      title: `Regression of absolute change ${AS_PUBLISHED}`,
      caption: `R² = ${fixed(rSquared, 3)}.`,
      rows: terms.map((term) => ({ Term: term.term, Estimate: term.estimate, ...intervalCells(term) })),
    },
  ];
}
