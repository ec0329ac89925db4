import type { EnergyEffect, EnergyEffects } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import type { Block } from '../kit/blocks.js';
import { BLUE, GREY } from '../kit/colours.js';
import { intervalCells } from './names.js';

const ROLES = [
  { label: 'For context', colour: GREY },
  { label: 'The test for dissonance', colour: BLUE },
];

function effectRows({ observed, expected, excess, overControl }: EnergyEffect) {
  const [describes, tests] = ROLES.map(({ label }) => label);
  const none = { Low: null, High: null, p: null };
  return [
    { Quantity: 'Observed', Estimate: observed.estimate, ...intervalCells(observed), p: null, Role: describes },
    { Quantity: 'Without dissonance', Estimate: expected, ...none, Role: describes },
    { Quantity: 'Excess', Estimate: excess.estimate, ...intervalCells(excess), Role: tests },
    ...(overControl
      ? [
          {
            Quantity: 'Excess over control',
            Estimate: overControl.estimate,
            ...intervalCells(overControl),
            Role: tests,
          },
        ]
      : []),
  ];
}

/** The two effects beside what the same people would show without dissonance. The findings rest on these. */
export function energyEffectBlocks({ predictsChange, falls }: EnergyEffects): Block[] {
  const effects = [
    {
      name: 'predicts-change',
      symbol: 'r',
      title: 'Does energy predict change?',
      x: 'Correlation (r)',
      rows: effectRows(predictsChange),
    },
    {
      name: 'energy-falls',
      symbol: 'd',
      title: 'Does energy fall?',
      x: 'Standardised drop (d)',
      rows: effectRows(falls),
    },
  ];
  return [
    'Regression to the mean, the ends of the scales and a message that shifts a whole arm all imitate dissonance. ' +
      'Only the excess over what they give is evidence for it.',
    ...effects.map(({ name, title, x, rows }) =>
      ranking<Record<string, string | number | null>>({
        name,
        title,
        caption: 'With 95% intervals from resampling people.',
        rows: rows.map(({ Quantity, Estimate, ...rest }) => ({ Quantity, [x]: Estimate, ...rest })),
        label: 'Quantity',
        x,
        interval: ['Low', 'High'],
        series: 'Role',
        legend: ROLES,
        mark: 'dot',
        reference: 0,
      }),
    ),
    {
      name: 'energy-effects',
      title: 'The energy effects against their null',
      caption: 'r is for energy predicting change, and d for energy falling.',
      rows: effects.flatMap(({ symbol, rows }) => rows.map(({ Role: _, ...row }) => ({ Effect: symbol, ...row }))),
    },
  ];
}
