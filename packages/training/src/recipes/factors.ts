import { beliefOf, indexRows, rowsOf, type Votes, voteColumns } from '@beliefspace/core';
import type { Batch } from '@beliefspace/encoder';
import { fitVoteModel, opinionCoordinates, tuneVoteModel } from '@beliefspace/prediction';
import { clamp, createRandom, shuffle } from '@beliefspace/stats';
import type { Recipe } from './recipe.js';
import { targetInputs, targetLoss } from './target-loss.js';
import { beliefTargets } from './targets.js';

const USUAL_EPOCHS = 4;
/** The encoder needs about this many steps to learn the arms, so a short run takes smaller batches. */
const FEWEST_STEPS = 96;
/** By default, training shows the encoder about this many statements at least, and at most. */
const FEWEST_SHOWN = 640;
const MOST_SHOWN = 20_000;
/** With fewer statements, those kept for validation are too few to tell the default epochs apart. */
const FEWEST_TO_STOP_EARLY = 1000;

/** The statements that have votes, those with most first. */
function statementsByVotes(votes: Votes): number[] {
  const index = indexRows(voteColumns(votes).statement, votes.statements.length);
  const count = (statement: number): number => rowsOf(index, statement).length;
  return [...votes.statements.keys()].filter(count).sort((a, b) => count(b) - count(a));
}

/**
 * Fits the vote model to every vote, works out where beliefs must lie for the nearest belief to say what that model
 * says, and teaches the encoder those places. An epoch encodes each belief once, however many votes it has.
 */
export const factors: Recipe = (votes, untuned, seed, options) => {
  const tuning = tuneVoteModel(votes, untuned, seed);
  const coordinates = opinionCoordinates(votes, fitVoteModel(votes, untuned, seed), untuned);
  const statements = statementsByVotes(votes).slice(0, options.epochs ? undefined : MOST_SHOWN);
  const targets = beliefTargets(untuned, statements, coordinates, createRandom(seed));
  const count = statements.length;
  const {
    epochs = clamp(Math.round(clamp(USUAL_EPOCHS * count, FEWEST_SHOWN, MOST_SHOWN) / count), 1, 20),
    largestBatch = Infinity,
    batchSize = Math.min(clamp((2 * count * Math.min(epochs, USUAL_EPOCHS)) / FEWEST_STEPS, 16, 64), largestBatch),
    learningRate = 2e-4,
  } = options;
  const steps = Math.min(count, Math.ceil((2 * count) / batchSize));

  const batchOf = (members: number[], progress: number): Batch => {
    const texts = members.flatMap((statement) => [beliefOf(statement, 1), beliefOf(statement, -1)]);
    return { texts, inputs: targetInputs(targets.of(texts), progress) };
  };
  const epochOf = (epoch: number): (() => Batch)[] => {
    const order = shuffle([...statements], createRandom(seed, epoch));
    const start = (step: number): number => Math.floor((step * count) / steps);
    return Array.from(
      { length: steps },
      (_, step) => () => batchOf(order.slice(start(step), start(step + 1)), (epoch + step / steps) / epochs),
    );
  };
  return {
    loss: targetLoss(targets.axes),
    learningRate,
    stopsEarly: options.epochs !== undefined || count >= FEWEST_TO_STOP_EARLY,
    tuning,
    epochs: Array.from({ length: epochs }, (_, epoch) => epochOf(epoch)),
  };
};
