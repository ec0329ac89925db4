import { beliefOf, type JobOptions, stanceOf, statementOf, vectorAt } from '@beliefspace/core';
import { type NearestOptions, nearestBeliefs } from '@beliefspace/geometry';
import type { LoadedSpace } from './loaded-space.js';

export interface NearBelief {
  statement: string;
  stance: 'agree' | 'disagree';
  /** Euclidean. */
  distance: number;
}

/** The space's beliefs that lie nearest to a vector, such as a person's. */
export function beliefsNear({ space }: LoadedSpace, vector: Float32Array, options?: NearestOptions): NearBelief[] {
  return nearestBeliefs(space.beliefs, vector, options).map(({ belief, distance }) => ({
    statement: space.votes.statements[statementOf(belief)].text,
    stance: stanceOf(belief) > 0 ? 'agree' : 'disagree',
    distance,
  }));
}

/**
 * The beliefs nearest to a text as it is or, given a stance, to that belief about the text. A belief of the space is
 * not its own neighbour. `count` is 10 by default.
 */
export async function nearest(
  space: LoadedSpace,
  text: string,
  { stance, count, ...job }: { stance?: NearBelief['stance']; count?: number } & JobOptions = {},
): Promise<NearBelief[]> {
  if (!stance) return beliefsNear(space, vectorAt(await space.embed([text], job), 0), { count });
  const [statement] = await space.placeStatements([text], job);
  const position = space.predictor.statements.indexOf(statement);
  const exclude = position < 0 ? undefined : beliefOf(position, stance === 'agree' ? 1 : -1);
  return beliefsNear(space, statement[stance], { count, exclude });
}
