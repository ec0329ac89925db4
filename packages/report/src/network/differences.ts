import type { Interval, NetworkResult } from '@beliefspace/network';
import * as Plot from '@observablehq/plot';
import { LITERAL_COLOURS } from '../charts/chart.js';
import { BLUE } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import { fixed } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { fitText } from '../kit/text-width.js';
import { intervalCells, shortName } from './names.js';

/** `first` less `second`. */
type Test = Interval & { first: number; second: number; adjustedP: number };

const VERDICTS = [
  { label: 'Clear after correction', colour: BLUE },
  { label: 'p ≤ 0.05 alone', colour: '#a9d3ee' },
  { label: 'Not clear', colour: '#e8e8e8' },
];

const verdictOf = ({ p, adjustedP }: Test) => VERDICTS[adjustedP <= 0.05 ? 0 : p <= 0.05 ? 1 : 2];

/** The height of a row, in which its label fits. */
const ROW = 13;

/** A square for each two estimates, from the highest down. A row's label also names the column that starts beside it. */
function staircase(name: string, title: string, tests: readonly Test[], nameOf: (id: number) => string): Figure {
  const totals = new Map<number, number>();
  for (const { first, second, estimate } of tests)
    totals.set(first, (totals.get(first) ?? 0) + estimate).set(second, (totals.get(second) ?? 0) - estimate);
  const order = [...totals].sort(([, a], [, b]) => b - a).map(([id]) => id);
  const plot = (width: number): Plot.PlotOptions => {
    const count = Math.min(order.length, Math.floor((0.68 * width) / ROW));
    const step = Math.min(1.3 * ROW, (0.68 * width) / count);
    const labels = order.slice(0, count).map((id, at) => fitText(nameOf(id), width - 14 - step * at));
    const cells = tests.flatMap((test) => {
      const [x, y] = [test.first, test.second].map((id) => order.indexOf(id)).sort((a, b) => a - b);
      return y < count
        ? { x1: x * step, x2: (x + 1) * step, y1: y * step, y2: (y + 1) * step, fill: verdictOf(test).colour }
        : [];
    });
    return {
      height: count * step + 8,
      marginLeft: 8,
      marginRight: 0,
      marginBottom: 4,
      marginTop: 4,
      color: LITERAL_COLOURS,
      x: { axis: null, domain: [0, width - 8] },
      y: { axis: null, domain: [count * step, 0] },
      marks: [
        Plot.rect(cells, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', fill: 'fill', inset: 0.5 }),
        Plot.text(labels, { x: (_, at) => at * step + 3, y: (_, at) => (at + 0.5) * step, textAnchor: 'start' }),
      ],
    };
  };
  const clear = tests.filter((test) => verdictOf(test) === VERDICTS[0]).length;
  return {
    name,
    title,
    caption:
      `From the highest down, before pruning. A square compares the name above it with that to its right. Of ${fixed(tests.length, 0)} ` +
      `differences, ${fixed(clear, 0)} are clear. The CSV has any that are not drawn.`,
    wide: order.length > 18,
    legend: VERDICTS,
    rows: tests.map((test) => ({
      First: nameOf(test.first),
      Second: nameOf(test.second),
      Difference: test.estimate,
      ...intervalCells(test),
      'p, corrected': test.adjustedP,
    })),
    plot,
  };
}

export function differencesSection(result: NetworkResult): Section {
  const { couplings, strength, expectedInfluence } = result.differences;
  const item = (id: number): string => shortName(result, id);
  const edge = (id: number): string => `${item(result.network.edges[id].from)} – ${item(result.network.edges[id].to)}`;
  const ofItems = (tests: typeof strength): Test[] =>
    tests.map((test) => ({ ...test, first: test.from, second: test.to }));
  return {
    title: 'Differences',
    blocks: [
      staircase('strength-differences', 'Which beliefs differ in strength', ofItems(strength), item),
      staircase('influence-differences', 'Which differ in expected influence', ofItems(expectedInfluence), item),
      staircase('coupling-differences', 'Which of the strongest couplings differ', couplings, edge),
    ],
  };
}
