import { sigmoid, sum } from '@beliefspace/stats';
import { areAlternatives } from './alternatives.js';
import type { PlacedStatement, Predictor } from './predictor.js';
import type { Neighbour } from './vote-model/drafts.js';
import type { Reading } from './vote-model/readings.js';
import type { Traits } from './vote-model/traits.js';

// Encoders place "should" and "should not" side by side, so a draft borrows a neighbour's votes only with the sign that
// a model of natural-language inference gives it. Such a model calls many unrelated statements contradictions, but is
// seldom sure of that in both directions.

interface Inference {
  entailment: number;
  contradiction: number;
}

export type Classify = (pairs: [premise: string, hypothesis: string][]) => Promise<Inference[]>;

/** The similarities at which a neighbour is as likely as not to be about the same thing. Negation lowers similarity. */
const SIMILARITY = { same: 0.6, opposite: 0.4, spread: 0.05 };
/** A neighbour this much farther than the nearest is not examined. */
const FARTHEST = 0.15;
/** The log-odds of contradiction at which the draft is as likely as not the opposite, and how fast that chance rises. */
const CONTRADICTION = { half: 3.5, slope: 1.5 };
/** The most that a draft borrows from one statement. */
const MOST = { same: 0.9, opposite: 0.85 };
/** Entailment in one direction only makes one statement a special case of the other, which counts this much. */
const ONE_WAY = 0.6;
/** Below these, the first direction settles that a neighbour is neither the same nor the opposite. */
const WORTH_REVERSING = { entailment: 0.2, contradiction: 0.6 };
/** Other words win somewhat different support. This adds to the variance of the bias. */
const WORDING_VARIANCE = 0.4;
/** From this weight on, a neighbour is called the same or the opposite. */
const NAMED = 0.4;
/** A reading of less weight changes nothing that shows. */
const LEAST_WEIGHT = 0.01;

/** The neighbours that are near enough to be a rewording or an opposite. */
export function closeNeighbours({ neighbours }: PlacedStatement): Neighbour[] {
  const least = Math.max(SIMILARITY.opposite - SIMILARITY.spread, neighbours[0]?.similarity - FARTHEST);
  return neighbours.filter(({ similarity }) => similarity >= least);
}

/** A voted statement's traits, as they hold for another wording. */
export function reworded(traits: Traits): Traits {
  return traits.map((value, at) => (at === traits.length / 2 ? value + WORDING_VARIANCE : value));
}

function chancesOf(similarity: number, there: Inference, back: Inference): NonNullable<Neighbour['relation']> {
  const near = (half: number): number => sigmoid((similarity - half) / SIMILARITY.spread);
  const [weaker, stronger] = [there.entailment, back.entailment].sort((a, b) => a - b);
  const contradiction = Math.min(there.contradiction, back.contradiction);
  const sureness = CONTRADICTION.slope * (Math.log(contradiction / (1 - contradiction)) - CONTRADICTION.half);
  return {
    same: MOST.same * near(SIMILARITY.same) * (ONE_WAY * stronger + (1 - ONE_WAY) * weaker),
    opposite: MOST.opposite * near(SIMILARITY.opposite) * sigmoid(sureness),
  };
}

export type Relation = 'same' | 'opposite' | 'related' | 'not checked';

/** What a draft is to this neighbour, in a word. */
export function relationOf({ relation }: Neighbour): Relation {
  if (!relation) return 'not checked';
  if (Math.abs(relation.same - relation.opposite) < NAMED) return 'related';
  return relation.same > relation.opposite ? 'same' : 'opposite';
}

/** Each neighbour, nearest first, takes its share of the weight that the nearer ones left. The text keeps the rest. */
function readingsOf(predictor: Predictor, draft: PlacedStatement, neighbours: readonly Neighbour[]): Reading[] {
  const borrowed: Reading[] = [];
  const rest = (): number => 1 - sum(borrowed.map(({ weight }) => weight));
  for (const { statement, relation: { same, opposite } = { same: 0, opposite: 0 } } of neighbours) {
    const weight = rest() * Math.abs(same - opposite);
    const traits = reworded(predictor.statements[statement].traits);
    if (weight >= LEAST_WEIGHT) borrowed.push({ weight, sign: same > opposite ? 1 : -1, traits });
  }
  return [{ weight: rest(), sign: 1, traits: draft.traits }, ...borrowed];
}

/**
 * Asks `classify` whether each draft, as placed by its text, rewords or contradicts its nearest voted statements, and
 * places it again with the votes that it borrows. `classify` is not called if no draft is near any.
 */
export async function checkDirection(
  predictor: Predictor,
  drafts: readonly PlacedStatement[],
  texts: readonly string[],
  classify: Classify,
): Promise<PlacedStatement[]> {
  const pairs = drafts.flatMap((draft, row) =>
    closeNeighbours(draft).map((neighbour) => ({
      neighbour,
      voted: predictor.votes.statements[neighbour.statement].text,
      draft: texts[row],
    })),
  );
  const there = pairs.length > 0 ? await classify(pairs.map(({ voted, draft }) => [voted, draft])) : [];
  const open = [...pairs.keys()].filter(
    (i) =>
      there[i].entailment > WORTH_REVERSING.entailment ||
      (there[i].contradiction > WORTH_REVERSING.contradiction && !areAlternatives(pairs[i].voted, pairs[i].draft)),
  );
  const back = open.length > 0 ? await classify(open.map((i) => [pairs[i].draft, pairs[i].voted])) : [];
  const relations = new Map(
    open.map((i, at) => [pairs[i].neighbour, chancesOf(pairs[i].neighbour.similarity, there[i], back[at])]),
  );
  return drafts.map((draft) => {
    if (draft.neighbours.length === 0) return draft;
    const neighbours = draft.neighbours.map((neighbour) => ({
      ...neighbour,
      relation: relations.get(neighbour) ?? { same: 0, opposite: 0 },
    }));
    return predictor.placeReadings(draft, readingsOf(predictor, draft, neighbours), neighbours);
  });
}
