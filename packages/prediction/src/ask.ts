import { InputError } from '@beliefspace/core';
import { asMatrix, choleskyInverse, crossProducts, dotAt, multiply } from '@beliefspace/stats';
import type { Predictor } from './predictor.js';
import { loadings, type Party } from './vote-model/posterior.js';
import { information } from './vote-model/traits.js';

/** Picks the positions of the best `count` of the `allowed` candidates for one subject, best first. */
export type Chooser = (subject: Party, allowed: readonly number[], count: number) => number[];

/**
 * Chooses the votes that would teach most: people to see a statement, or statements for a person to see.
 *
 * The subject's traits have the covariance S, and its log-odds with everyone on the other side a mean variance of
 * tr(M S), where M is the mean of their z z', z = (1, factors). A vote of information w lowers that by
 * w z' S M S z / (1 + w z' S z), whatever the answer. The candidates are taken greedily: an A-optimal design.
 */
export function createChooser(
  predictor: Predictor,
  per: 'statement' | 'person',
  candidates: readonly Party[],
): Chooser {
  const { posteriors, people, statements, model } = predictor;
  const size = model.votes?.model.size;
  if (!posteriors || !size) throw new InputError('Choosing whom to ask needs the vote model of the default recipe.');
  const audience =
    per === 'statement'
      ? people.filter(({ historyLength }) => historyLength > 0)
      : statements.filter((s) => s.hasVotes);
  const rowsOf = (parties: readonly Party[]): Float64Array =>
    loadings(
      parties.map(({ traits }) => traits),
      size,
    );
  const importance = asMatrix(crossProducts(rowsOf(audience), size), size);
  const allRows = rowsOf(candidates);

  return (subject, allowed, count) => {
    const covariance = asMatrix(choleskyInverse(posteriors.factor(per, subject), size), size);
    const rows = new Float64Array(allowed.length * size);
    for (const [i, at] of allowed.entries()) rows.set(allRows.subarray(at * size, (at + 1) * size), i * size);
    const weights = allowed.map((at) => information(subject.traits, candidates[at].traits));
    // Row i of `reach` is S z_i, and of `effect` M S z_i. Each choice changes them by a term of rank one.
    const reach = multiply(asMatrix(rows, size), covariance).values;
    const effect = multiply(asMatrix(reach, size), importance).values;
    const chosen = new Set<number>();
    while (chosen.size < Math.min(count, allowed.length)) {
      let [best, bestGain, bestScale] = [0, -Infinity, 0];
      for (let i = 0, at = 0; i < allowed.length; i++, at += size) {
        const scale = weights[i] / (1 + weights[i] * dotAt(rows, at, reach, at, size));
        const gain = scale * dotAt(reach, at, effect, at, size);
        if (gain > bestGain && !chosen.has(i)) [best, bestGain, bestScale] = [i, gain, scale];
      }
      chosen.add(best);
      const [ownReach, ownEffect] = [reach, effect].map((table) => table.slice(best * size, (best + 1) * size));
      for (let at = 0; at < rows.length; at += size) {
        const share = bestScale * dotAt(rows, at, ownReach, 0, size);
        for (let k = 0; k < size; k++) {
          reach[at + k] -= share * ownReach[k];
          effect[at + k] -= share * ownEffect[k];
        }
      }
    }
    return Array.from(chosen, (i) => allowed[i]);
  };
}
