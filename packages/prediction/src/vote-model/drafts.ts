import { selectVectors, type Vectors, type Votes, vectorAt, voteColumns } from '@beliefspace/core';
import { dot, multiplyTransposed, quantileSorted } from '@beliefspace/stats';
import { centroid, chunks, directions, type Features } from '../text/features.js';
import { textReader } from '../text/text-prior.js';
import { type Traits, traitsAt } from './traits.js';
import type { VoteModel } from './vote-model.js';

/** A voted statement near a draft. */
export interface Neighbour {
  statement: number;
  /** The cosine of their vectors. */
  similarity: number;
  /** The chances that the draft says the same, and the opposite. Absent where nobody checked. */
  relation?: { same: number; opposite: number };
}

const NEIGHBOURS = 3;
/** A draft is off topic if it is farther from all voted statements than all but this share of them are from the rest. */
const MOST_ISOLATED = 0.02;
/** But never if its similarity has risen this share of the way from that of any two statements to 1. */
const ON_TOPIC = 0.25;
const SAMPLE = 300;

type Described = Pick<VoteModel, 'size' | 'people' | 'vectors'>;

/** The features of some statements, by default those of the votes. */
export function featuresOf(
  votes: Votes,
  { size, people, vectors }: Described,
  statements: readonly { text: string; author?: string }[] = votes.statements,
): Features {
  const named = new Set(statements.map(({ author }) => author));
  const positions = new Map(votes.people.flatMap((id, person) => (named.has(id) ? [[id, person] as const] : [])));
  return {
    texts: statements.map(({ text }) => text),
    vectors,
    authors: statements.map(({ author }) => {
      const person = author === undefined ? undefined : positions.get(author);
      return person === undefined ? undefined : { person, traits: traitsAt(people, size, person) };
    }),
  };
}

/** Reads statements that have no votes, beside those that have. */
export class DraftReader {
  private readonly voted: number[];
  private readonly units: Vectors;
  private readonly suggest: ReturnType<typeof textReader>;
  private leastSimilarity?: number;

  constructor(
    votes: Votes,
    private readonly model: VoteModel,
  ) {
    this.voted = [...new Set(voteColumns(votes).statement)].sort((a, b) => a - b);
    this.units = directions(selectVectors(model.vectors[0], this.voted));
    this.suggest = textReader(model.textPrior, featuresOf(votes, model));
  }

  /** The nearest voted statements of each vector, nearest first. */
  neighbours(vectors: Vectors): Neighbour[][] {
    const cosines = multiplyTransposed(directions(vectors), this.units);
    return Array.from({ length: cosines.count }, (_, row) => {
      const nearest: Neighbour[] = [];
      for (const [i, similarity] of vectorAt(cosines, row).entries()) {
        if (nearest.length === NEIGHBOURS && similarity <= nearest[NEIGHBOURS - 1].similarity) continue;
        nearest.push({ statement: this.voted[i], similarity });
        nearest.sort((a, b) => b.similarity - a.similarity).splice(NEIGHBOURS);
      }
      return nearest;
    });
  }

  isOffTopic([nearest]: readonly Neighbour[]): boolean {
    if (this.leastSimilarity === undefined) {
      const sample = this.voted.filter((_, i) => i % Math.ceil(this.voted.length / SAMPLE) === 0);
      // A statement's nearest neighbour is itself.
      const others = this.neighbours(selectVectors(this.model.vectors[0], sample)).map(
        (all) => all[1]?.similarity ?? 0,
      );
      const centre = centroid(this.units);
      const usual = dot(centre, centre);
      const isolated = quantileSorted(Float64Array.from(others).sort(), MOST_ISOLATED);
      this.leastSimilarity = Math.min(isolated, usual + ON_TOPIC * (1 - usual));
    }
    return nearest.similarity < this.leastSimilarity;
  }

  /** What each draft's text and author suggest for its traits, and its neighbours. */
  read(drafts: Features): { traits: Traits; neighbours: Neighbour[] }[] {
    const rows = [...drafts.texts.keys()];
    const neighbours = chunks(rows).flatMap((some) => this.neighbours(selectVectors(drafts.vectors[0], some)));
    const table = this.suggest(
      drafts,
      neighbours.map((nearest) => nearest.map(({ statement }) => statement)),
    );
    return rows.map((row) => ({ traits: traitsAt(table, this.model.size, row), neighbours: neighbours[row] }));
  }
}
