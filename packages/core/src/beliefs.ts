import { selectVectors, type Vectors, vectorAt } from './vectors.js';
import { assertStance, type Stance, type Votes, voteColumns } from './votes.js';

// A belief is a stance on a statement. Statement s has belief 2s (agree) and belief 2s + 1 (disagree).

export function beliefOf(statement: number, stance: number): number {
  assertStance(stance);
  return 2 * statement + (stance > 0 ? 0 : 1);
}

export function statementOf(belief: number): number {
  return belief >> 1;
}

export function stanceOf(belief: number): Stance {
  return belief & 1 ? -1 : 1;
}

export function oppositeOf(belief: number): number {
  return belief ^ 1;
}

/** The vectors of the two beliefs about one statement. */
export interface BeliefPair {
  agree: Float32Array;
  disagree: Float32Array;
}

export function beliefPair(beliefs: Vectors, statement: number): BeliefPair {
  return { agree: vectorAt(beliefs, beliefOf(statement, 1)), disagree: vectorAt(beliefs, beliefOf(statement, -1)) };
}

/** Both beliefs about each of some statements, in their order. */
export function selectBeliefs(beliefs: Vectors, statements: readonly number[]): Vectors {
  return selectVectors(
    beliefs,
    statements.flatMap((statement) => [beliefOf(statement, 1), beliefOf(statement, -1)]),
  );
}

/** The belief that each vote states. */
export function votedBeliefs(votes: Votes): Int32Array {
  const { statement, stance } = voteColumns(votes);
  return statement.map((index, row) => beliefOf(index, stance[row]));
}
