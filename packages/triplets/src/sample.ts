import { beliefOf, oppositeOf, type Votes } from '@beliefspace/core';
import { createRandom, type Random } from '@beliefspace/stats';
import { type CoVotes, indexCoVotes } from './co-votes.js';

/** Three columns of beliefs, numbered as by `beliefOf`. */
export interface Triplets {
  anchor: Int32Array;
  positive: Int32Array;
  negative: Int32Array;
}

/** The most positives, and the most negatives, of one anchor. */
const EXAMPLES = 5;
/** Draws after which an anchor is taken to have no further distinct co-vote. */
const ATTEMPTS = 40;

function drawDistinct(coVotes: CoVotes, belief: number, random: Random): number[] {
  const wanted = Math.min(EXAMPLES, coVotes.total(belief));
  const drawn: number[] = [];
  for (let attempt = 0; attempt < ATTEMPTS && drawn.length < wanted; attempt++) {
    const other = coVotes.draw(belief, random);
    if (!drawn.includes(other)) drawn.push(other);
  }
  return drawn;
}

/**
 * The sampling of Lee et al. (2024). An anchor's positives are up to five of its co-votes; its negatives are its
 * opposite and up to four of the opposite's co-votes that are not among the positives; all pairs are formed. A belief
 * and its opposite share their draws, so their 50 triplets hold only 12 beliefs. Rows are ordered by anchor.
 */
export function sampleTriplets(votes: Votes, seed = 1): Triplets {
  const coVotes = indexCoVotes(votes);
  const random = createRandom(seed);
  const [anchor, positive, negative] = [0, 1, 2].map(() => new Int32Array(2 * votes.statements.length * EXAMPLES ** 2));
  let count = 0;
  const addAnchor = (belief: number, positives: number[], opposed: number[]): void => {
    const negatives = [oppositeOf(belief), ...opposed.filter((other) => !positives.includes(other))].slice(0, EXAMPLES);
    for (const near of positives) {
      for (const far of negatives) {
        anchor[count] = belief;
        positive[count] = near;
        negative[count++] = far;
      }
    }
  };
  for (let statement = 0; statement < votes.statements.length; statement++) {
    const [agree, disagree] = [beliefOf(statement, 1), beliefOf(statement, -1)];
    const [withAgree, withDisagree] = [agree, disagree].map((belief) => drawDistinct(coVotes, belief, random));
    addAnchor(agree, withAgree, withDisagree);
    addAnchor(disagree, withDisagree, withAgree);
  }
  return { anchor: anchor.slice(0, count), positive: positive.slice(0, count), negative: negative.slice(0, count) };
}
