import { beliefOf, indexRows, rowsOf, type Stance, type Votes, voteColumns } from '@beliefspace/core';
import { fitPredictor, type Layout, teachablePredictor } from '@beliefspace/prediction';
import { clamp, createRandom, shuffle } from '@beliefspace/stats';
import { negate } from './negation.js';
import type { Recipe } from './recipe.js';
import { targetInputs, targetLoss } from './target-loss.js';

const USUAL_EPOCHS = 4;
/** The encoder needs about this many steps to learn the opinion axes, so a short run takes smaller batches. */
const FEWEST_STEPS = 96;
/** By default, training shows the encoder about this many statements at least, and at most. */
const FEWEST_SHOWN = 640;
const MOST_SHOWN = 20_000;
const FROZEN_SHARE = 0.5;
/** How often a statement that has an opposite by rule is shown as that opposite. */
const OPPOSITE_SHARE = 0.25;
/** The people whose votes the loss scores. Each casts a random one of the votes. */
const PANEL = 128;

/** The statements that have votes, those with most first. */
function statementsByVotes(votes: Votes): number[] {
  const index = indexRows(voteColumns(votes).statement, votes.statements.length);
  const count = (statement: number): number => rowsOf(index, statement).length;
  return [...votes.statements.keys()].filter(count).sort((a, b) => count(b) - count(a));
}

/**
 * Fits the vote model to every vote, places the beliefs so that the nearest belief says what that model says, and teaches
 * the encoder a simpler form of those places. An epoch encodes each belief once, however many votes it has.
 */
export const factors: Recipe = ({ votes }, untuned, options) => {
  const { seed = 1, largestBatch, layers } = options;
  const predictor = fitPredictor(votes, untuned, { ...options, place: true });
  const teacher = teachablePredictor(predictor);
  const taught = statementsByVotes(votes).slice(0, options.epochs ? undefined : MOST_SHOWN);
  const count = taught.length;
  const {
    epochs = clamp(Math.round(clamp(USUAL_EPOCHS * count, FEWEST_SHOWN, MOST_SHOWN) / count), 1, 20),
    batchSize = Math.min(clamp((2 * count * Math.min(epochs, USUAL_EPOCHS)) / FEWEST_STEPS, 16, 64), largestBatch),
    learningRate = 3e-4,
  } = options;
  const perEpoch = Math.min(count, Math.ceil((2 * count) / batchSize));
  const random = createRandom(seed);
  const { person } = voteColumns(votes);
  const panel = Array.from({ length: PANEL }, () => teacher.people[person[random.integer(person.length)]]);

  const statements: string[] = [];
  const places = new Map<string, number>();
  const placeOf = (text: string): number => {
    if (!places.has(text)) places.set(text, statements.push(text) - 1);
    return places.get(text) as number;
  };
  const opposites = taught.map((index) => negate(votes.statements[index].text));
  const showings = Array.from({ length: epochs }, () =>
    shuffle([...taught.keys()], random).map((i) => {
      const opposite = random.uniform() < OPPOSITE_SHARE ? opposites[i] : undefined;
      const text = placeOf(opposite ?? votes.statements[taught[i]].text);
      // Disagreeing with the opposite is agreeing with the statement.
      const sides: Stance[] = opposite ? [-1, 1] : [1, -1];
      return { statement: teacher.statements[taught[i]], texts: sides.map((side) => beliefOf(text, side)) };
    }),
  ).flat();
  const steps = epochs * perEpoch;
  return {
    statements,
    loss: targetLoss(teacher.model.layout as Layout, panel),
    learningRate,
    frozenLayers: Math.floor(FROZEN_SHARE * layers),
    epochs,
    steps,
    batch(step) {
      const members = showings.slice(...[step - 1, step].map((at) => Math.floor((at * count) / perEpoch)));
      const shown = members.map(({ statement }) => statement);
      return {
        texts: members.flatMap(({ texts }) => texts),
        inputs: targetInputs(teacher, panel, shown, step / steps),
      };
    },
    outcome: { predictor },
  };
};
