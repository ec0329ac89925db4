import { asMatrix, multiply, sum } from '@beliefspace/stats';

/** Row i is where four steps of a random walk from item i end, over the root of each end's strength. */
function walks(weights: Float64Array, size: number): Float64Array[] {
  const steps = weights.slice();
  const strengths = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    let degree = 0;
    for (let at = i * size; at < (i + 1) * size; at++) {
      strengths[i] += steps[at];
      if (steps[at] > 0) degree++;
    }
    // A loop with the mean weight of the item's edges lets a walk stay.
    steps[i * size + i] = degree ? strengths[i] / degree : 1;
    strengths[i] += steps[i * size + i];
    for (let at = i * size; at < (i + 1) * size; at++) steps[at] /= strengths[i];
  }
  const twice = multiply(asMatrix(steps, size), asMatrix(steps, size));
  const { values } = multiply(twice, twice);
  const roots = strengths.map(Math.sqrt);
  for (let at = 0; at < values.length; ) for (let k = 0; k < size; k++) values[at++] /= roots[k];
  return Array.from({ length: size }, (_, i) => values.subarray(i * size, (i + 1) * size));
}

/** The cell above the diagonal with the least cost, or 0 where all are infinite. */
function cheapest(costs: Float64Array, sizes: Float64Array): number {
  const size = sizes.length;
  let first = 0;
  let least = Infinity;
  for (let a = 0; a < size; a++) {
    if (sizes[a] === 0) continue;
    for (let at = a * size + a + 1; at < (a + 1) * size; at++) {
      if (costs[at] >= least) continue;
      first = at;
      least = costs[at];
    }
  }
  return first;
}

/**
 * The communities of a network by walktrap (Pons and Latapy, 2005), on the sizes of its couplings: neighbours from which
 * short random walks end alike are merged first, and the stage with the highest modularity is kept. They are numbered
 * from 1 in the order of their first items. An item without couplings is alone in its community.
 */
export function walktrap(couplings: Float64Array, size: number): number[] {
  const links = couplings.map(Math.abs);
  const ends = walks(links, size);
  const sizes = new Float64Array(size).fill(1);
  const strengths = sizes.map((_, i) => sum(links.subarray(i * size, (i + 1) * size)));
  const total = sum(strengths);
  // What merging two neighbours adds to Ward's criterion. After a merger it is estimated, until that pair comes first.
  const costs = new Float64Array(size * size).fill(Infinity);
  const exact = new Uint8Array(size * size);
  const cell = (a: number, b: number): number => Math.min(a, b) * size + Math.max(a, b);
  const measure = (a: number, b: number): void => {
    let distance = 0;
    for (let k = 0; k < size; k++) distance += (ends[a][k] - ends[b][k]) ** 2;
    costs[cell(a, b)] = distance / (1 / sizes[a] + 1 / sizes[b]);
    exact[cell(a, b)] = 1;
  };
  for (let a = 0; a < size; a++) for (let b = a + 1; b < size; b++) if (links[a * size + b] > 0) measure(a, b);
  const labels = Array.from({ length: size }, (_, i) => i);
  let best = { modularity: 0, labels: [...labels] };
  for (let modularity = 0, first = cheapest(costs, sizes); first > 0; first = cheapest(costs, sizes)) {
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
