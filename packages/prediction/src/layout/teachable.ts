import { InputError } from '@beliefspace/core';
import { Predictor } from '../predictor.js';
import { layOut } from './layout.js';

/** An encoder places new statements as boldly as it was taught to place the others, though a text says less than votes. */
const OWN_SHARE = 0.5;

/** The space that an encoder can learn: the balanced layout, of traits between a statement's own and its prior's. */
export function teachablePredictor({ votes, beliefs, model }: Predictor): Predictor {
  if (!model.votes || !model.layout)
    throw new InputError('Fit the predictor with a vote model, and place its beliefs.');
  const { statements, priors } = model.votes.model;
  const blended = statements.map((own, at) => OWN_SHARE * own + (1 - OWN_SHARE) * priors[at]);
  const taught = { ...model.votes.model, statements: blended };
  const placed = layOut(votes, taught, beliefs, { ...model.layout, balanced: true });
  return new Predictor(votes, placed.beliefs, {
    ...model,
    layout: placed.layout,
    votes: { ...model.votes, model: taught },
  });
}
