import { createRandom, InputError, shuffle } from '@beliefspace/stats';
import { assertLength } from './shapes.js';
import { filterVotes, type Votes, voteColumns } from './votes.js';

/** A statement without its case, spacing and punctuation. Statements with one key always share a fold. */
export function statementKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{P}\p{Cf}\s]/gu, '');
}

/**
 * Deals the statements that have votes into `count` folds of near-equal size, and returns each statement's fold, or -1
 * for one without votes. The result does not depend on the order of the votes or of the statements.
 */
export function assignFolds(votes: Votes, count: number, seed: number): Int32Array {
  if (!Number.isInteger(count) || count < 1)
    throw new InputError(`There cannot be ${count} folds. Give a whole number from 1.`);
  const keys = votes.statements.map(({ text }) => statementKey(text));
  const voted = new Set(voteColumns(votes).statement);
  const distinct = [...new Set([...voted].map((statement) => keys[statement]))].sort();
  const foldOfKey = new Map(shuffle(distinct, createRandom(seed)).map((key, position) => [key, position % count]));
  return Int32Array.from(keys, (key) => foldOfKey.get(key) ?? -1);
}

/** Holds out the votes on the statements of one fold. */
export function splitVotes(votes: Votes, folds: ArrayLike<number>, fold: number): { train: Votes; test: Votes } {
  assertLength('`folds`', folds, votes.statements.length, 'statement');
  if (!Number.isInteger(fold)) throw new InputError(`There is no fold ${fold}. Give a whole number.`);
  const { statement } = voteColumns(votes);
  return {
    train: filterVotes(votes, (row) => folds[statement[row]] !== fold),
    test: filterVotes(votes, (row) => folds[statement[row]] === fold),
  };
}
