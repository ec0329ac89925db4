import { beliefOf, indexRows, rowsOf, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { fitVoteModel, tuneVoteModel } from '@beliefspace/dissonance';
import { type Batch, type Loss, operations, type Value } from '@beliefspace/encoder';
import { createRandom, shuffle } from '@beliefspace/stats';
import { opinionCoordinates } from './opinion-coordinates.js';
import type { Recipe } from './recipe.js';
import { beliefTargets } from './targets.js';

/** The weight of an error in any direction, beside 1 for an error along the opinion axes. */
const TOPIC_WEIGHT = 0.1;
/** By default, training shows the encoder about this many statements at least, and at most. */
const FEWEST_SHOWN = 640;
const MOST_SHOWN = 20_000;

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** The squared distance of each belief from its target, with most weight along the opinion axes. */
function targetLoss(axes: Vectors): Loss {
  const { add, matmul, multiply, subtract, sum } = operations;
  return (g, vectors) => {
    const squares = (x: Value, weight: number): Value => multiply(g, sum(g, multiply(g, x, x)), g.scalar(weight));
    const error = subtract(g, vectors, g.input('targets', 'float32'));
    const directions = g.constant('axes', axes.values, [axes.count, axes.dimensions]);
    return add(g, squares(matmul(g, error, directions, { transposeB: true }), 1), squares(error, TOPIC_WEIGHT));
  };
}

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
  const coordinates = opinionCoordinates(votes, fitVoteModel(votes, untuned, tuning.shrinkage, seed));
  const statements = statementsByVotes(votes).slice(0, options.epochs ? undefined : MOST_SHOWN);
  const targets = beliefTargets(untuned, statements, coordinates, createRandom(seed));
  const count = statements.length;
  const {
    epochs = clamp(Math.round(clamp(4 * count, FEWEST_SHOWN, MOST_SHOWN) / count), 1, 20),
    largestBatch = Infinity,
    batchSize = Math.min(clamp(count / 12, 16, 64), largestBatch),
    learningRate = 2e-4,
  } = options;
  const steps = Math.min(count, Math.ceil((2 * count) / batchSize));

  const batchOf = (members: number[]): Batch => {
    const texts = members.flatMap((statement) => [beliefOf(statement, 1), beliefOf(statement, -1)]);
    return {
      texts,
      inputs: { targets: { shape: [texts.length, untuned.dimensions], data: targets.of(texts).values } },
    };
  };
  const epochOf = (epoch: number): (() => Batch)[] => {
    const order = shuffle([...statements], createRandom(seed, epoch));
    const start = (step: number): number => Math.floor((step * count) / steps);
    return Array.from({ length: steps }, (_, step) => () => batchOf(order.slice(start(step), start(step + 1))));
  };
  return {
    loss: targetLoss(targets.axes),
    learningRate,
    tuning,
    epochs: Array.from({ length: epochs }, (_, epoch) => epochOf(epoch)),
  };
};
