import {
  beliefOf,
  filterVotes,
  InputError,
  panelAnswers,
  quote,
  selectVectors,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
} from '@beliefspace/core';
import { statementIdentity } from '@beliefspace/data';
import { localField, relativeDissonance } from '@beliefspace/dissonance';
import { cosineDistance, euclideanDistance, personVectors } from '@beliefspace/geometry';
import {
  type AnalysisOptions,
  analysePanel,
  type Finding,
  type NetworkResult,
  type SpaceComparison,
} from '@beliefspace/network';
import { accuracy, auc, correlationTest, createRandom, macroF1, sum } from '@beliefspace/stats';
import type { SpaceContents } from '../space/space.js';
import { votesPanel } from './votes-panel.js';

const HELD_OUT = 0.2;

/** The space's two vectors for each statement of the votes, matched by text. */
export function alignBeliefs(votes: Votes, space: Pick<SpaceContents, 'votes' | 'beliefs'>): Vectors {
  const positions = new Map(space.votes.statements.map(({ text }, position) => [statementIdentity(text), position]));
  const beliefs = votes.statements.flatMap(({ text }) => {
    const position = positions.get(statementIdentity(text));
    if (position !== undefined) return [beliefOf(position, 1), beliefOf(position, -1)];
    throw new InputError(`The space has no statement ${quote(text)}. Name a space that was trained on these votes.`);
  });
  return selectVectors(space.beliefs, beliefs);
}

/** Holds out a fifth of the votes, refits the network, and scores both papers' predictors on the same votes. */
async function predictHeldOut(
  votes: Votes,
  statements: readonly number[],
  beliefs: Vectors,
  options: AnalysisOptions & { seed: number },
): Promise<Pick<SpaceComparison, 'heldOutVotes' | 'predictors'>> {
  const { person, statement, stance } = voteColumns(votes);
  const random = createRandom(options.seed);
  const held = Uint8Array.from(statement, (position) =>
    Number(statements.includes(position) && random.uniform() < HELD_OUT),
  );
  const train = filterVotes(votes, (row) => !held[row]);
  const panel = votesPanel(train, statements);
  const { result } = await analysePanel(panel, { ...options, missing: 'fiml', resamples: 0 });
  const couplings = Float64Array.from(result.network.couplings.flat());
  const size = statements.length;
  const known = panelAnswers(panel).map((answer) => answer || 0);
  const majorities = statements.map((_, item) => sum(known.filter((_, at) => at % size === item)));
  const rows = new Map(panel.people.map((id, row) => [id, row]));
  const people = personVectors(train, beliefs);
  const cases = Array.from(held.keys()).flatMap((vote) => {
    const row = rows.get(votes.people[person[vote]]);
    if (!held[vote] || row === undefined) return [];
    const item = statements.indexOf(statement[vote]);
    const [agree, disagree] = [1, -1].map((side) =>
      euclideanDistance(vectorAt(people, person[vote]), vectorAt(beliefs, beliefOf(statement[vote], side))),
    );
    // Agreeing has less energy than disagreeing by twice the local field. d* takes the sign of the nearer belief.
    const scores = [
      localField(couplings, known.subarray(row * size, (row + 1) * size), item),
      Math.sign(disagree - agree) * relativeDissonance(Math.min(agree, disagree), Math.max(agree, disagree)),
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
  beliefs: Vectors,
  options: AnalysisOptions,
): Promise<{ comparison: SpaceComparison; finding: Finding }> {
  const directions = statements.map((position) => {
    const disagree = vectorAt(beliefs, beliefOf(position, -1));
    return vectorAt(beliefs, beliefOf(position, 1)).map((value, i) => value - disagree[i]);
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
  const scored = await predictHeldOut(votes, statements, beliefs, { ...options, seed: result.settings.seed });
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
