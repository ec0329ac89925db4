import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readPanel } from '@beliefspace/data';
import { analysePanel } from '@beliefspace/network';
import { createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { parseHTML } from 'linkedom';
import { drawFigure } from '../src/kit/figure.js';
import { graphDrawer } from '../src/network/graph.js';

/** Reads the drawing as a viewer sees it: for each line, the nodes whose boxes its ink touches or nearly does. */
function touchedNodes(figure, width: number): number[][] {
  const { document } = parseHTML(`<html><body>${drawFigure(figure, width).markup}</body></html>`);
  const boxes = [...document.querySelectorAll('[aria-label=rect] rect')].map((rect) =>
    ['x', 'y', 'width', 'height'].map((name) => Number(rect.getAttribute(name))),
  );
  const { abs, ceil, hypot } = Math;
  return [...document.querySelectorAll('[aria-label=line] path[stroke-width][stroke-opacity]')].map((path) => {
    const corners = path
      .getAttribute('d')
      .slice(1)
      .split('L')
      .map((pair) => pair.split(',').map(Number));
    const reach = Number(path.getAttribute('stroke-width')) / 2 + 1;
    const touched = new Set<number>();
    corners.slice(1).forEach(([x2, y2], i) => {
      const [x1, y1] = corners[i];
      const steps = ceil(hypot(x2 - x1, y2 - y1) / 3) || 1;
      for (let step = 0; step <= steps; step++) {
        const [x, y] = [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps];
        boxes.forEach((box, node) => {
          if (abs(x - box[0] - box[2] / 2) < box[2] / 2 + reach && abs(y - box[1] - box[3] / 2) < box[3] / 2 + reach)
            touched.add(node);
        });
      }
    });
    return [...touched].sort((a, b) => a - b);
  });
}

function expectOnlyOwnNodes(result, matrix) {
  const pairs = matrix.flatMap((row, i) => row.flatMap((value, j) => (i < j && value ? `${i},${j}` : [])));
  const figure = graphDrawer(result)(matrix, { name: 'network', title: 'Network' });
  for (const width of [360, 740]) expect(touchedNodes(figure, width).map(String).sort()).toEqual(pairs.sort());
}

function randomNetwork(size: number, density: number, nameLength: number) {
  const random = createRandom(size);
  const items = Array.from({ length: size }, (_, i) => `${i}${'n'.repeat(random.integer(nameLength))}`);
  const couplings = items.map(() => items.map(() => 0));
  const edges = items.flatMap((_, to) =>
    items.slice(0, to).map((_, from) => {
      couplings[from][to] = couplings[to][from] = random.uniform() < density ? 0.2 * random.normal() : 0;
      return { from, to, coupling: couplings[from][to] };
    }),
  );
  return { items, scales: items.map((name) => ({ name, kind: null, reversed: false })), network: { couplings, edges } };
}

test.each([
  [3, 1, 5],
  [12, 1, 18],
  [25, 0.3, 8],
  [60, 0.06, 10],
])('each line touches its own two nodes alone, among %i nodes at density %f', (size, density, nameLength) => {
  const result = randomNetwork(size, density, nameLength);
  expectOnlyOwnNodes(result, result.network.couplings);
});

test('arrows run from the column’s item to the row’s, and loops stay on their node', () => {
  const result = randomNetwork(4, 0.5, 5);
  const beta = [
    [0.3, 0.2, 0, 0],
    [-0.1, 0, 0, 0],
    [0, 0, 0, 0],
    [0, 0, 0.4, 0],
  ];
  const figure = graphDrawer(result)(beta, { name: 'lags', title: 'Lags', directed: true, measure: 'Lag' });
  expect(figure.rows[0]).toEqual({ From: result.items[2], To: result.items[3], Lag: 0.4 });
  // An arrow's line ends at its head, short of the node that it points to.
  expect(touchedNodes(figure, 360).map(String).sort()).toEqual(['0', '0', '1', '2']);
});

const panels = fileURLToPath(new URL('../../../../shared/data/panels/', import.meta.url));

(existsSync(panels) ? test : test.skip).each(['gss-politics', 'gss-confidence', 'vaccines'])(
  'no line crosses a node in %s, in any wave (needs ../shared)',
  async (name) => {
    const { panel } = await readPanel(`${panels}${name}.csv`, { study: `${panels}${name}.study.json` });
    const { result } = await analysePanel(panel, { resamples: 0 });
    const free = result.specifications.find(({ constraints, sparse }) => constraints === 'none' && sparse);
    for (const matrix of [result.network.couplings, ...free.couplings]) expectOnlyOwnNodes(result, matrix);
  },
);
