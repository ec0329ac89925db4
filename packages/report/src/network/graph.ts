import type { ItemMatrix, NetworkResult, Pair } from '@beliefspace/network';
import type * as Plot from '@observablehq/plot';
import { extent } from '../charts/chart.js';
import { BLUE, RED, type Swatch } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import { fixed } from '../kit/format.js';
import { fitText, textWidth } from '../kit/text-width.js';
import { type Edge, edgeMarks, MARK, nodeMarks, RING } from './graph-marks.js';
import { forceLayout } from './layout.js';
import { pairCells, shortName, wording } from './names.js';
import { GAP, NODE_HEIGHT, placeNodes } from './place-nodes.js';
import { createRouter } from './routes.js';

// Light enough for dark text. The first two are the paper's for moral and social, and differ in lightness too.
const FILLS = [
  '#ffdf9e',
  '#4fc3a1',
  '#b3d9f7',
  '#f2b5d4',
  '#f5f06b',
  '#c9b8f0',
  '#ff9f7a',
  '#c7ecb5',
  '#c4b59b',
  '#9fb4c7',
];
const PLAIN = '#eeeeee';
const SIGNS = [
  { label: 'Positive', colour: BLUE },
  { label: 'Negative', colour: RED },
];
/** The share of the frame that boxes and their gaps may fill. */
const FILL = 0.42;

interface GraphOptions extends Pick<Figure, 'name' | 'title' | 'caption' | 'wide'> {
  /** What a line is, for the caption and the CSV. Default "Coupling". */
  measure?: string;
  /** Reads entry [i][j] as an arrow from j to i, and the diagonal as loops. */
  directed?: boolean;
  /** Each node's colour, by its label in the legend. Default: the items' kinds. */
  nodeGroups?: readonly (string | null)[];
  /** A share from 0 to 1 for each node, drawn along its outline. */
  rings?: { label: string; shares: readonly number[] };
  /** Pairs whose lines get a halo, even where their value is 0. */
  marked?: { label: string; pairs: readonly Pair[] };
}

export function nodeColours(groups: readonly (string | null)[]): Swatch[] {
  const labels = [...new Set(groups)]
    .filter((label) => label !== null)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  return labels.slice(0, FILLS.length).map((label, i) => ({ label, colour: FILLS[i] }));
}

function edgesOf(matrix: ItemMatrix, { directed, marked }: GraphOptions): Edge[] {
  const keys = new Set(
    marked?.pairs.flatMap(({ from, to }) => [`${from} ${to}`, ...(directed ? [] : [`${to} ${from}`])]),
  );
  return matrix
    .flatMap((row, to) =>
      row.flatMap((value, from) => {
        const edge = {
          from,
          to,
          value,
          marked: keys.has(`${from} ${to}`),
          bowed: Boolean(directed && matrix[from][to]),
        };
        return (directed || from < to) && (value || edge.marked) ? edge : [];
      }),
    )
    .sort((a, b) => Math.abs(a.value) - Math.abs(b.value));
}

export type Draw = (matrix: ItemMatrix, options: GraphOptions) => Figure;

/** Draws networks over the result's items. All get the layout of the result's own network, and its scale of widths. */
export function graphDrawer(result: NetworkResult): Draw {
  const { items, scales, network } = result;
  const layout = forceLayout(network.couplings);
  const kept = network.edges.filter(({ coupling }) => coupling !== 0);
  const [names, wordings] = [shortName, wording].map((name) => items.map((_, item) => name(result, item)));
  const kinds = scales.map(({ kind }) => kind && kind[0].toUpperCase() + kind.slice(1));

  const arrange = (width: number) => {
    const widthsOf = (labels: string[]): number[] =>
      labels.map((label) => Math.max(textWidth(label) + 12, NODE_HEIGHT));
    const area = (labels: string[]): number =>
      widthsOf(labels).reduce((total, own) => total + (own + GAP) * (NODE_HEIGHT + GAP), 0);
    const named = area(names) < FILL * width * width && names.every((name) => textWidth(name) < width / 3);
    const labels = named ? names : scales.map(({ reversed }, i) => `${i + 1}${reversed ? ' (R)' : ''}`);
    const height = Math.max(340, Math.min(0.65 * width, 180 + 20 * items.length), area(labels) / (FILL * width));
    const boxes = placeNodes(layout, { width, height, widths: widthsOf(labels) }, kept);
    return { labels, height, boxes, route: createRouter(boxes, width, height) };
  };
  const arranged = new Map<number, ReturnType<typeof arrange>>();
  const arrangedAt = (width: number): ReturnType<typeof arrange> => {
    const own = arranged.get(width) ?? arrange(width);
    arranged.set(width, own);
    return own;
  };

  return (matrix, options) => {
    const { measure = 'Coupling', directed = false, nodeGroups = kinds, rings, marked } = options;
    const edges = edgesOf(matrix, options);
    const widest = edges.at(-1)?.value ?? 0;
    const strongest = Math.max(directed ? 0 : extent(network.couplings.flat().map(Math.abs))[1], Math.abs(widest), 0.2);
    const groups = nodeColours(nodeGroups);
    const fills = nodeGroups.map((group) => groups.find(({ label }) => label === group)?.colour ?? PLAIN);
    const plot = (width: number): Plot.PlotOptions => {
      const { labels, height, boxes, route } = arrangedAt(width);
      return {
        height: height + 8,
        marginTop: 8,
        marginRight: 0,
        marginBottom: 0,
        marginLeft: 0,
        color: { type: 'identity' },
        opacity: { type: 'identity' },
        x: { axis: null, domain: [0, width] },
        y: { axis: null, domain: [height, 0] },
        marks: [
          edgeMarks(edges, { boxes, route, directed, strongest, thickest: width > 400 ? 6 : 4 }),
          nodeMarks(boxes, { labels, wordings, fills, shares: rings?.shares }),
        ],
      };
    };
    const legend = [...groups, ...SIGNS];
    if (rings) legend.push({ label: rings.label, colour: RING });
    if (marked?.pairs.length) legend.push({ label: marked.label, colour: MARK });
    const caption = [
      options.caption,
      edges.length > 0 &&
        `Each ${directed ? 'arrow' : 'line'} is a ${measure.toLowerCase()}, and the widest is ${fixed(widest)}.`,
      scales.some(({ reversed }) => reversed) && '(R) marks a reversed item.',
    ];
    const key = (width: number): string[] =>
      arrangedAt(width).labels.flatMap((label, item) => {
        const { name, text = name } = scales[item];
        return label.startsWith(fitText(text, Infinity)) ? [] : `${label}: ${text}`;
      });
    const rows = edges.toReversed().map((edge) => ({ ...pairCells(result, edge), [measure]: edge.value }));
    return { ...options, caption: caption.filter(Boolean).join(' '), legend, key, rows, plot };
  };
}
