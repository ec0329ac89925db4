import { toCsv } from '@beliefspace/data';
import type { StancePrediction } from '@beliefspace/prediction';

const PIECE_ROWS = 1000;

/** A row of `predict`. The figures are null for a person with no history. */
export interface Prediction {
  person: string;
  statement: string;
  p_agree: number | null;
  d_min: number | null;
  d_max: number | null;
  /** d*. Also null where it is infinite: the person's only vote is on this statement. */
  relative_dissonance: number | null;
  /** The stance of the nearer belief, which is the paper's prediction. */
  nearest_belief: 'agree' | 'disagree' | null;
  /** The number of the person's votes. */
  history: number;
  status: 'known statement' | 'new statement' | 'no history';
}

export function predictionRow(
  person: string,
  statement: string,
  prediction: StancePrediction | null,
  history: number,
  hasVotes: boolean,
): Prediction {
  return {
    person,
    statement,
    p_agree: prediction?.pAgree ?? null,
    d_min: prediction?.dMin ?? null,
    d_max: prediction?.dMax ?? null,
    relative_dissonance:
      prediction && Number.isFinite(prediction.relativeDissonance) ? prediction.relativeDissonance : null,
    nearest_belief: prediction && (prediction.nearest > 0 ? 'agree' : 'disagree'),
    history,
    status: prediction ? (hasVotes ? 'known statement' : 'new statement') : 'no history',
  };
}

/** CSV text in pieces, since the whole may be longer than a string can be. */
export function* predictionsToCsv(predictions: readonly Prediction[]): Generator<string> {
  const header = Object.keys(predictionRow('', '', null, 0, false));
  yield toCsv(header, []);
  for (let start = 0; start < predictions.length; start += PIECE_ROWS) {
    const text = toCsv(header, predictions.slice(start, start + PIECE_ROWS).map(Object.values));
    yield text.slice(text.indexOf('\n') + 1);
  }
}
