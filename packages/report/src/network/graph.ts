import type { ItemMatrix, NetworkResult } from '@beliefspace/network';
import * as Plot from '@observablehq/plot';
import { extent, LITERAL_COLOURS } from '../charts/chart.js';
import { BLUE, INK, RED } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import { fixed } from '../kit/format.js';
import { fitText, textWidth } from '../kit/text-width.js';
import { NODE_HEIGHT, placeBoxes } from './boxes.js';
import { forceLayout, type Place } from './layout.js';
import { pairCells, wording } from './names.js';

// Orange and green as in the paper, and far apart in lightness, so that they differ without colour too.
const KINDS = [
  { kind: 'moral', label: 'Moral', colour: '#ffdf9e' },
  { kind: 'social', label: 'Social', colour: '#4fc3a1' },
];
const SIGNS = [
  { label: 'Positive', colour: BLUE },
  { label: 'Negative', colour: RED },
];

type GraphOptions = Pick<Figure, 'name' | 'title' | 'caption' | 'wide'>;

/** Draws networks over the result's items. All get the layout of the result's own network, and its scale of widths. */
export function graphDrawer(result: NetworkResult): (couplings: ItemMatrix, options: GraphOptions) => Figure {
  const { items, scales, network } = result;
  const layout = forceLayout(network.couplings);
  const kept = network.edges.filter(({ coupling }) => coupling !== 0);
  const placed = new Map<number, Place[]>();
  const strongest = Math.max(extent(network.couplings.flat().map(Math.abs))[1], 0.2);
  const fills = scales.map((item) => KINDS.find(({ kind }) => kind === item.kind)?.colour ?? '#eeeeee');
  const names = scales.map(({ name, text }) => fitText(text && text.length <= 30 ? text : name, Infinity));

  return (couplings, options) => {
    const edges = couplings
      .flatMap((row, from) => row.flatMap((coupling, to) => (from < to && coupling ? { from, to, coupling } : [])))
      .sort((a, b) => Math.abs(a.coupling) - Math.abs(b.coupling));
    const plot = (width: number): Plot.PlotOptions => {
      const area = (labels: string[]): number =>
        labels.reduce((total, label) => total + (textWidth(label) + 18) * (NODE_HEIGHT + 6), 0);
      const usual = Math.max(340, Math.min(0.65 * width, 180 + 20 * items.length));
      const named = area(names) < 0.33 * width * width && names.every((name) => textWidth(name) < width / 3);
      const labels = named ? names : items.map((_, i) => String(i + 1));
      const height = Math.max(usual, area(labels) / (0.33 * width));
      const widths = labels.map((label) => Math.max(textWidth(label) + 12, NODE_HEIGHT));
      const places = placed.get(width) ?? placeBoxes(layout, { width, height, widths }, kept);
      placed.set(width, places);
      const size = ({ coupling }: { coupling: number }): number => Math.abs(coupling) / strongest;
      const links = (sign: number): Plot.Markish =>
        Plot.link(
          edges.filter(({ coupling }) => Math.sign(coupling) === sign),
          {
            x1: ({ from }) => places[from].x,
            y1: ({ from }) => places[from].y,
            x2: ({ to }) => places[to].x,
            y2: ({ to }) => places[to].y,
            stroke: sign > 0 ? BLUE : RED,
            strokeDasharray: sign > 0 ? undefined : '6 3',
            strokeWidth: (edge) => (width > 400 ? 6 : 4) * size(edge),
            strokeOpacity: (edge) => Math.min(0.3 + 0.6 * size(edge), 0.9),
          },
        );
      const boxes = places.map(({ x, y }, i) => ({ x, y, half: widths[i] / 2 }));
      return {
        height: height + 8,
        marginTop: 8,
        marginRight: 0,
        marginBottom: 0,
        marginLeft: 0,
        color: LITERAL_COLOURS,
        opacity: { type: 'identity' },
        x: { axis: null, domain: [0, width] },
        y: { axis: null, domain: [height, 0] },
        marks: [
          links(1),
          links(-1),
          Plot.rect(boxes, {
            x1: ({ x, half }) => x - half,
            x2: ({ x, half }) => x + half,
            y1: ({ y }) => y - NODE_HEIGHT / 2,
            y2: ({ y }) => y + NODE_HEIGHT / 2,
            rx: NODE_HEIGHT / 2,
            fill: fills,
            stroke: '#555',
            title: items.map((_, item) => fitText(wording(result, item), 2000)),
          }),
          Plot.text(boxes, { x: 'x', y: 'y', text: labels, fill: INK, pointerEvents: 'none' }),
        ],
      };
    };
    const legend = [...KINDS.filter(({ colour }) => fills.includes(colour)), ...SIGNS];
    const widest = edges.length
      ? `Lines are couplings, and the widest is ${fixed(edges[edges.length - 1].coupling)}.`
      : '';
    const rows = edges.toReversed().map((edge) => ({ ...pairCells(result, edge), Coupling: edge.coupling }));
    return { ...options, caption: `${options.caption ?? ''} ${widest}`, legend, rows, plot };
  };
}
