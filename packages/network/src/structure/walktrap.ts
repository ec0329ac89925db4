import { rowTables, sum } from '@beliefspace/stats';

const STEPS = 4;

const newTable = /* @__PURE__ */ rowTables();

/** Row i is where four steps of a random walk from item i end, over the root of each end's strength. */
function walks(weights: Float64Array, size: number): Float64Array[] {
  // Square s of the table holds s steps.
  const { values, stride, picks, amounts, add } = newTable((STEPS + 1) * size, size);
  const exits = Array.from({ length: size }, (_, i) => {
    const [items, chances]: number[][] = [[], []];
    for (let j = 0; j < size; j++) if (weights[i * size + j] > 0) chances[items.push(j) - 1] = weights[i * size + j];
    // A loop with the mean weight of the item's edges lets a walk stay.
    chances.push(sum(chances) / items.length || 1);
    items.push(i);
    const strength = sum(chances);
    values[i * stride + i] = 1 / Math.sqrt(strength);
    return { items, chances, strength };
  });
  for (let step = 0; step < STEPS; step++) {
    exits.forEach(({ items, chances, strength }, i) => {
      for (let a = 0; a < items.length; a++) {
        picks[a] = step * size + items[a];
        amounts[a] = chances[a] / strength;
      }
      add((step + 1) * size + i, items.length);
    });
  }
  return exits.map((_, i) => values.subarray((STEPS * size + i) * stride, (STEPS * size + i) * stride + size));
}

/** Of the cells in `open`, the first with the least cost, or 0 where all are infinite. It drops those that are. */
function cheapest(costs: Float64Array, open: number[]): number {
  let first = 0;
  let least = Infinity;
  let kept = 0;
  for (let k = 0; k < open.length; k++) {
    const at = open[k];
    if (costs[at] === Infinity) continue;
    open[kept++] = at;
    if (costs[at] > least || (costs[at] === least && at > first)) continue;
    first = at;
    least = costs[at];
  }
  open.length = kept;
  return first;
}

/**
 * The communities of a network by walktrap (Pons and Latapy, 2005), on the sizes of its couplings: neighbours from which
 * short random walks end alike are merged first, and the stage with the highest modularity is kept. They are numbered
 * from 1 in the order of their first items. An item without couplings is alone in its community.
 */
export function walktrap(couplings: Float64Array, size: number): number[] {
  const links = couplings.slice();
  for (let at = 0; at < links.length; at++) links[at] = Math.abs(links[at]);
  const ends = walks(links, size);
  const sizes = new Float64Array(size).fill(1);
  const strengths = sizes.map((_, i) => sum(links.subarray(i * size, (i + 1) * size)));
  const total = sum(strengths);
  // What merging two neighbours adds to Ward's criterion. After a merger it is estimated, until that pair comes first.
  const costs = new Float64Array(size * size).fill(Infinity);
  const exact = new Uint8Array(size * size);
  const open: number[] = [];
  const cell = (a: number, b: number): number => Math.min(a, b) * size + Math.max(a, b);
  const measure = (a: number, b: number): void => {
    const x = ends[a];
    const y = ends[b];
    let distance = 0;
    for (let k = 0; k < size; k++) distance += (x[k] - y[k]) * (x[k] - y[k]);
    if (costs[cell(a, b)] === Infinity) open.push(cell(a, b));
    costs[cell(a, b)] = distance / (1 / sizes[a] + 1 / sizes[b]);
    exact[cell(a, b)] = 1;
  };
  for (let a = 0; a < size; a++) for (let b = a + 1; b < size; b++) if (links[a * size + b] > 0) measure(a, b);
  const labels = Array.from({ length: size }, (_, i) => i);
  let best = { modularity: 0, labels: [...labels] };
  for (let modularity = 0, first = cheapest(costs, open); first > 0; first = cheapest(costs, open)) {
    const [a, b, cost] = [Math.floor(first / size), first % size, costs[first]];
    if (!exact[first]) {
      measure(a, b);
      continue;
    }
    modularity += (2 * (links[first] - (strengths[a] * strengths[b]) / total)) / total;
    costs[first] = Infinity;
    for (let c = 0; c < size; c++) {
      const ac = cell(a, c);
      const bc = cell(b, c);
      if (labels[c] === b) labels[c] = a;
      if (costs[ac] === Infinity && costs[bc] === Infinity) continue;
      const left = (sizes[a] + sizes[c]) * (costs[ac] < Infinity ? costs[ac] : cost);
      const right = (sizes[b] + sizes[c]) * (costs[bc] < Infinity ? costs[bc] : cost);
      if (costs[ac] === Infinity) open.push(ac);
      exact[ac] &= exact[bc];
      costs[ac] = (left + right - sizes[c] * cost) / (sizes[a] + sizes[b] + sizes[c]);
      costs[bc] = Infinity;
      links[ac] += links[bc];
    }
    for (let k = 0; k < size; k++) ends[a][k] += (sizes[b] * (ends[b][k] - ends[a][k])) / (sizes[a] + sizes[b]);
    strengths[a] += strengths[b];
    sizes[a] += sizes[b];
    sizes[b] = 0;
    if (modularity > best.modularity + 1e-12) best = { modularity, labels: [...labels] };
  }
  const order = [...new Set(best.labels)];
  return best.labels.map((label) => order.indexOf(label) + 1);
}
