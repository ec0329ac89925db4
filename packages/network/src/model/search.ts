import { normalQuantile, sum } from '@beliefspace/stats';
import { candidateFinder } from './best-candidate.js';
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

/** Of the fits along the way: closer to the optimum than psychonetrics stops. */
const STEP_TOLERANCE = 1e-4;

/** The fits that freeing one best edge after another gives, each with that edge's index. */
function* climb(start: Fit, critical: number, exactBelow: number): Generator<{ fit: Fit; index: number }, undefined> {
  const bestCandidate = candidateFinder(start.size, critical, exactBelow);
  for (let fit = start; ; ) {
    const edge = bestCandidate(fit);
    if (!edge) return;
    const graph = fit.graph.slice();
    graph[edge.from * fit.size + edge.to] = graph[edge.to * fit.size + edge.from] = 1;
    fit = fitWaves(fit, graph, fit, STEP_TOLERANCE);
    yield { fit, index: edge.index };
  }
}

/**
 * Frees the edge with the largest modification index, again and again, until the likelihood-ratio test fails or BIC
 * rises. `parts` share no parameter, so a step refits only the part that it changes. `onStep` is told each index
 * over its critical value.
 */
export function stepUp(parts: readonly Fit[], alpha: number, onStep: (left: number) => void): Fit[] {
  const critical = criticalValue(alpha) ** 2;
  const penalty = Math.log(sum(parts.map(({ count }) => count)));
  const fits = [...parts];
  // The first step that fails ends the search of all parts, so near the end their order matters.
  const exactBelow = parts.length > 1 ? 1.2 * Math.max(critical, penalty) : 0;
  const paths = fits.map((fit) => climb(fit, critical, exactBelow));
  const steps = paths.map((path) => path.next().value);
  for (;;) {
    const indices = steps.map((step) => step?.index ?? 0);
    const part = indices.indexOf(Math.max(...indices));
    const step = steps[part];
    const gain = step ? 2 * (step.fit.logLikelihood - fits[part].logLikelihood) : 0;
    if (!step || gain <= critical || gain < penalty) return fits.map((fit) => fitWaves(fit, fit.graph, fit));
    onStep(step.index / critical);
    fits[part] = step.fit;
    steps[part] = paths[part].next().value;
  }
}
