import { normalQuantile, sum } from '@beliefspace/stats';
import { bestCandidate } from './best-candidate.js';
import { type Fit, fitWaves } from './fit.js';
import { type Graph, graphOf } from './graph.js';
import { standardErrors } from './information.js';

/** The size that a z statistic must reach at level `alpha`. */
export function criticalValue(alpha: number): number {
  return -normalQuantile(alpha / 2);
}

/** The edges of a dense fit that pass one round of Wald tests. */
export function significantEdges(dense: Fit, critical: number, errors: Float64Array = standardErrors(dense)): Graph {
  const { size, couplings } = dense;
  return graphOf(size, (from, to) => Math.abs(couplings[from * size + to]) >= critical * errors[from * size + to]);
}

/** Drops all edges that fail their Wald test together, and refits. */
export function prune(dense: Fit, alpha: number): Fit {
  return fitWaves(dense, significantEdges(dense, criticalValue(alpha)), dense);
}

/**
 * Frees the edge with the largest modification index, again and again, until the likelihood-ratio test fails or BIC
 * rises. `parts` share no parameter, so a step refits only the part that it changes.
 */
export function stepUp(parts: readonly Fit[], alpha: number): Fit[] {
  const critical = criticalValue(alpha) ** 2;
  const penalty = Math.log(sum(parts.map(({ count }) => count)));
  const fits = [...parts];
  const candidates = fits.map((fit) => bestCandidate(fit, critical));
  for (;;) {
    const indices = candidates.map((candidate) => candidate?.index ?? 0);
    const part = indices.indexOf(Math.max(...indices));
    const [fit, edge] = [fits[part], candidates[part]];
    if (!edge) return fits;
    const graph = fit.graph.slice();
    graph[edge.from * fit.size + edge.to] = graph[edge.to * fit.size + edge.from] = 1;
    const next = fitWaves(fit, graph, fit);
    const gain = 2 * (next.logLikelihood - fit.logLikelihood);
    if (gain <= critical || gain < penalty) return fits;
    fits[part] = next;
    candidates[part] = bestCandidate(next, critical);
  }
}
