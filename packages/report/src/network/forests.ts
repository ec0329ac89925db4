import type { Change, Pooled } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import type { Block } from '../kit/blocks.js';
import { BLUE, GREY, INK } from '../kit/colours.js';
import { fixed } from '../kit/format.js';
import type { Row } from '../kit/table.js';
import { AS_PUBLISHED, intervalCells } from './names.js';

const KINDS = [
  { label: 'Arm', colour: BLUE },
  { label: 'Control, not pooled', colour: GREY },
  { label: 'Pooled', colour: INK },
];

type Estimate = { estimate: number; lower: number; upper: number; p: number };

function forest(
  chart: { name: string; title: string; x: string },
  { arms }: Change,
  estimate: (arm: Change['arms'][number]) => Estimate,
  { reml }: Pooled,
): Block {
  const row = (Arm: string, kind: number, value: Estimate): Row => ({
    Arm,
    Kind: KINDS[kind].label,
    [chart.x]: value.estimate,
    ...intervalCells(value),
  });
  const rows = [...arms.map((arm) => row(arm.arm, arm.control ? 1 : 0, estimate(arm))), row('All pooled', 2, reml)];
  return ranking({
    ...chart,
    caption: `95% intervals, pooled with random effects (I² = ${fixed(reml.i2, 0)}%). Zero is not what chance gives here.`,
    rows,
    label: 'Arm',
    interval: ['Low', 'High'],
    series: 'Kind',
    legend: KINDS.filter(({ label }) => rows.some(({ Kind }) => Kind === label)),
    mark: 'dot',
    reference: 0,
  });
}

/** The paired test's interval, on the scale of d. */
function standardisedDrop({ d, drop }: Change['arms'][number]): Estimate {
  const scale = drop.estimate ? d / drop.estimate : 0;
  return { estimate: d, lower: scale * drop.lower, upper: scale * drop.upper, p: drop.p };
}

export const forestPlots = (change: Change): Block[] => [
  forest(
    { name: 'forest-correlation', title: `Energy with change, by arm ${AS_PUBLISHED}`, x: 'Correlation (r)' },
    change,
    ({ correlation }) => ({ estimate: correlation.r, ...correlation }),
    change.correlation,
  ),
  forest(
    { name: 'forest-drop', title: `Drop in energy, by arm ${AS_PUBLISHED}`, x: 'Standardised drop (d)' },
    change,
    standardisedDrop,
    change.drop,
  ),
];
