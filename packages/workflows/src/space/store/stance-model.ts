import type { Vectors } from '@beliefspace/core';
import type { StanceModel } from '@beliefspace/prediction';

/** The vote model's `vectors` are Arrow tables of these names. The rest is JSON. */
export const PRIOR_TABLES = ['frozen', 'frozen-middle'];

export function stanceModelToJson(model: StanceModel): string {
  return JSON.stringify(model, (key, value) => {
    if (key === 'vectors') return undefined;
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}

export function stanceModelFrom(json: string, vectors: Vectors[]): StanceModel {
  const { calibration, votes, layout } = JSON.parse(json);
  const doubles = (values: number[]): Float64Array => new Float64Array(values);
  const floats = (values: number[]): Float32Array => new Float32Array(values);
  const { people, statements, priors } = votes?.model ?? {};
  return {
    calibration,
    ...(votes && {
      votes: {
        ...votes,
        model: {
          ...votes.model,
          people: doubles(people),
          statements: doubles(statements),
          priors: doubles(priors),
          vectors,
        },
      },
    }),
    ...(layout && {
      layout: {
        ...layout,
        centre: floats(layout.centre),
        axes: layout.axes.map(floats),
        voter: doubles(layout.voter),
        average: floats(layout.average),
      },
    }),
  };
}
