import { filterVotes, selectBeliefs, selectVectors, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { asMatrix } from '@beliefspace/stats';
import { type Classify, checkDirection } from './direction.js';
import { layOut } from './layout/layout.js';
import { type Drafts, Predictor } from './predictor.js';
import { midpoints } from './text/features.js';
import { fitVoteModel, settle } from './vote-model/fit-vote-model.js';
import { Sweeps } from './vote-model/sweeps.js';
import { traitsAt } from './vote-model/traits.js';

export interface UpdateOptions {
  /** The vectors of the new statements, in their order. */
  added?: Omit<Drafts, 'statements'>;
  /** Checks the direction of new statements that have few votes. */
  classify?: Classify;
  /** Default 1. */
  seed?: number;
}

/** The factors and the prior from text are fitted anew once the votes have grown by this share since they last were. */
const GROWTH = 0.2;
/** With this many votes, a statement's direction is plain from them. */
const ENOUGH_VOTES = 10;
/** A step is of limited length, and a new statement may start far from where its votes put it. */
const SWEEPS = 8;

function append(vectors: Vectors, more: Vectors | undefined): Vectors {
  const values = new Float32Array(vectors.values.length + (more?.values.length ?? 0));
  values.set(vectors.values);
  if (more) values.set(more.values, vectors.values.length);
  return asMatrix(values, vectors.dimensions);
}

/**
 * The predictor of `votes`, which hold the earlier predictor's people and statements in their positions, and new ones
 * after them. No encoder is trained.
 */
export async function updatePredictor(
  earlier: Predictor,
  votes: Votes,
  options: UpdateOptions = {},
): Promise<Predictor> {
  const { added, classify, seed } = options;
  const beliefs = append(earlier.beliefs, added?.beliefs);
  const { votes: fitted, layout } = earlier.model;
  if (!fitted) return new Predictor(votes, beliefs, earlier.model);

  const { size, readsBeliefs, fittedVotes, textPrior } = fitted.model;
  const more = readsBeliefs && added ? [midpoints(added.beliefs)] : added?.frozen;
  const vectors = fitted.model.vectors.map((table, i) => append(table, more?.[i]));
  const { statement } = voteColumns(votes);
  const counts = new Int32Array(votes.statements.length);
  for (const row of statement) counts[row]++;
  const fresh = [...votes.statements.keys()].slice(earlier.statements.length);
  const unsettled = new Set(fresh.filter((row) => counts[row] < ENOUGH_VOTES));

  // A prior with slopes reads fine-tuned vectors, on which a new fit would find the votes and trust the text too much.
  const refits = statement.length > (1 + GROWTH) * fittedVotes && !textPrior.slopes;
  let [base, model] = [earlier, fitted.model];
  if (refits) {
    const settled = filterVotes(votes, (row) => !unsettled.has(statement[row]));
    model = { ...fitVoteModel(settled, beliefs, { seed, factors: size - 1, frozen: vectors }), readsBeliefs };
    base = new Predictor(settled, beliefs, { ...earlier.model, votes: { ...fitted, model } });
  }
  const sweeps = new Sweeps(votes, size, model);
  const priors = new Float64Array(sweeps.statements.table.length);
  priors.set(model.priors);
  for (const rows of [refits ? [] : fresh.filter((row) => !unsettled.has(row)), [...unsettled]]) {
    if (rows.length === 0) continue;
    const statements = rows.map((row) => votes.statements[row]);
    const placed = base.placeStatements({
      statements,
      beliefs: selectBeliefs(beliefs, rows),
      frozen: vectors.map((table) => selectVectors(table, rows)),
    });
    const texts = statements.map(({ text }) => text);
    const read = classify && unsettled.has(rows[0]) ? await checkDirection(base, placed, texts, classify) : placed;
    for (const [i, row] of rows.entries()) traitsAt(priors, size, row).set(read[i].traits);
  }
  for (const [row, count] of counts.entries()) {
    if (count === 0 || (row >= earlier.statements.length && (!refits || unsettled.has(row)))) {
      traitsAt(sweeps.statements.table, size, row).set(traitsAt(priors, size, row));
    }
  }
  sweeps.improvePeople(model.personPrecisions);
  settle(sweeps, { ...model, priors }, SWEEPS);

  const updated = { ...model, people: sweeps.people.table, statements: sweeps.statements.table, priors, vectors };
  const placed = layout && layOut(votes, updated, beliefs, layout);
  const stanceModel = { ...earlier.model, votes: { ...fitted, model: updated }, layout: placed?.layout };
  return new Predictor(votes, placed?.beliefs ?? beliefs, stanceModel);
}
