import type { StanceModel, VoteModel } from '@beliefspace/prediction';

/** In format 1, traits had no variances, and surprises were to be widened by this factor. */
const FORMAT_1_WIDENING = 1.4;

type Format1 = Omit<VoteModel, 'personPrecisions' | 'textVariances'> & { shrinkage: { person: [number, number] } };

/** With variances of zero, the model gives its people and statements the same odds as it did. */
function fromFormat1({ size, people, statements, shrinkage, textPrior, surprises }: Format1): VoteModel {
  const withVariances = (means: Float64Array): Float64Array => {
    const table = new Float64Array(2 * means.length);
    for (let at = 0; at < means.length; at += size) table.set(means.slice(at, at + size), 2 * at);
    return table;
  };
  return {
    size,
    people: withVariances(people),
    statements: withVariances(statements),
    personPrecisions: Array.from({ length: size }, (_, trait) => shrinkage.person[trait ? 1 : 0]),
    textPrior,
    textVariances: Array(size).fill(0),
    surprises: surprises.map((row) => row.map((surprise) => FORMAT_1_WIDENING * surprise)),
  };
}

export function stanceModelToJson(model: StanceModel): string {
  return JSON.stringify(model, (_, value) => (value instanceof Float64Array ? [...value] : value));
}

export function stanceModelFrom(json: string, formatVersion: number): StanceModel {
  const stored = JSON.parse(json);
  if (!stored.votes) return stored;
  const { people, statements, ...rest } = stored.votes.model;
  const model = { ...rest, people: new Float64Array(people), statements: new Float64Array(statements) };
  return { ...stored, votes: { ...stored.votes, model: formatVersion === 1 ? fromFormat1(model) : model } };
}
