import {
  beliefPair,
  filterVotes,
  panelAnswers,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
} from '@beliefspace/core';
import { couplingMatrix, localField, measureDissonance } from '@beliefspace/dissonance';
import { accuracy, auc, correlationTest, cosineDistance, createRandom, macroF1, sum } from '@beliefspace/stats';
import { estimateNetwork } from '../analysis/analyse.js';
import type { AnalysisOptions } from '../analysis/options.js';
import { predictGaps } from '../ising/predict.js';
import type { Finding, NetworkResult } from '../result/analysis.js';
import type { SpaceComparison } from '../result/inference.js';
import { votesPanel } from './panel.js';

const HELD_OUT = 0.2;

/** A belief space of the votes: two vectors for each of their statements, and how it places people by some of the votes. */
interface Space {
  beliefs: Vectors;
  personVectors: (votes: Votes, beliefs: Vectors) => Vectors;
}

/** Holds out a fifth of the votes, refits the network, and scores both papers' predictors on the same votes. */
async function predictHeldOut(
  votes: Votes,
  statements: readonly number[],
  { beliefs, personVectors }: Space,
  options: AnalysisOptions & { seed: number },
): Promise<Pick<SpaceComparison, 'heldOutVotes' | 'predictors'>> {
  const { person, statement, stance } = voteColumns(votes);
  const random = createRandom(options.seed);
  const held = Uint8Array.from(statement, (position) =>
    Number(statements.includes(position) && random.uniform() < HELD_OUT),
  );
  const train = filterVotes(votes, (row) => !held[row]);
  const panel = votesPanel(train, statements);
  const { network, ising } = await estimateNetwork(panel, { ...options, missing: 'fiml', resamples: 0, screen: false });
  const couplings = couplingMatrix(network.couplings);
  const size = statements.length;
  const expected = ising && predictGaps(ising, panelAnswers(panel), random);
  const known = panelAnswers(panel).map((answer) => answer || 0);
  const majorities = statements.map((_, item) => sum(known.filter((_, at) => at % size === item)));
  const rows = new Map(panel.people.map((id, row) => [id, row]));
  const people = personVectors(train, beliefs);
  const cases = Array.from(held.keys()).flatMap((vote) => {
    const row = rows.get(votes.people[person[vote]]);
    if (!held[vote] || row === undefined) return [];
    const item = statements.indexOf(statement[vote]);
    const { nearest, relativeDissonance } = measureDissonance(
      vectorAt(people, person[vote]),
      beliefPair(beliefs, statement[vote]),
    );
    // Agreeing has less energy than disagreeing by twice the local field; an Ising model sums over the other gaps. d* takes the sign of the nearer belief, even at a tie.
    const scores = [
      expected
        ? expected[row * size + item]
        : localField(couplings, known.subarray(row * size, (row + 1) * size), item),
      nearest * (relativeDissonance || Number.MIN_VALUE),
      majorities[item],
    ];
    return [{ stance: stance[vote], scores }];
  });
  const stances = cases.map((held) => held.stance);
  const predictors = ['Lower energy', 'Nearer belief (d*)', "The statement's majority"].map((predictor, k) => {
    const scores = cases.map((held) => held.scores[k]);
    const area = auc(stances, scores);
    return {
      predictor,
      accuracy: accuracy(stances, scores),
      macroF1: macroF1(stances, scores),
      auc: Number.isNaN(area) ? null : area,
    };
  });
  return { heldOutVotes: cases.length, predictors };
}

/** Sets a network of votes beside a belief space of the same votes. */
export async function compareSpace(
  result: NetworkResult,
  votes: Votes,
  statements: readonly number[],
  space: Space,
  options: AnalysisOptions,
): Promise<{ comparison: SpaceComparison; finding: Finding }> {
  const directions = statements.map((position) => {
    const { agree, disagree } = beliefPair(space.beliefs, position);
    return Float32Array.from(agree, (value, i) => value - disagree[i]);
  });
  const pairs = result.network.edges.map(({ from, to, coupling }) => ({
    from,
    to,
    coupling,
    similarity: 1 - cosineDistance(directions[from], directions[to]) || 0,
  }));
  const correlation = correlationTest(
    pairs.map(({ coupling }) => coupling),
    pairs.map(({ similarity }) => similarity),
  );
  const scored = await predictHeldOut(votes, statements, space, { ...options, seed: result.settings.seed });
  const [energy, distance, majority] = scored.predictors.map((row) => `${(100 * row.accuracy).toFixed(1)}%`);
  const text =
    (correlation ? `Couplings correlate ${correlation.r.toFixed(2)} with similarity in the belief space. ` : '') +
    `Of ${scored.heldOutVotes} held-out votes, energy predicts ${energy}, the nearer belief ${distance}, and each statement's majority ${majority}.`;
  const caveat =
    "The network was refitted without the held-out votes. The space's encoder may have been trained on them, which favours it.";
  return {
    comparison: { correlation, pairs, ...scored },
    finding: { topic: 'space', verdict: 'untested', text, caveat },
  };
}
