import { choleskySolve, dot, minimise, normalDensity, normalTail, sum } from '@beliefspace/stats';
import { FitFailure, factorise } from '../model/failure.js';

// The location-scale model of a graded answer (McCullagh 1980). A latent answer has a mean in each cell, which is an arm
// at a wave, and a spread at each wave. It is recorded as grade k if it lies between thresholds k - 1 and k, which all
// cells share.

/** The distribution of a latent answer. */
export interface Link {
  below(z: number): number;
  density(z: number): number;
}

export const NORMAL: Link = {
  below: (z) => normalTail(-z),
  density: normalDensity,
};

/**
 * Student's t with 4 and with 2 degrees of freedom: crowds in which some people are far noisier than others. The spread
 * that the first implies need not lie between the other's and the normal one.
 */
export const HEAVY_TAILED: Link[] = [
  { below: (z) => 0.5 + (z * (z * z + 6)) / (2 * (z * z + 4) ** 1.5), density: (z) => 12 / (z * z + 4) ** 2.5 },
  { below: (z) => 0.5 + z / (2 * Math.sqrt(z * z + 2)), density: (z) => (z * z + 2) ** -1.5 },
];

/** How many answers each cell has at each grade. Cell c is of wave c modulo `waves`. */
export interface Tally {
  waves: number;
  counts: number[][];
}

interface LatentScale {
  /** Of each wave, over the first wave's. */
  logSpreads: number[];
  /** By cell: the thresholds, in standard units. */
  cuts: Float64Array[];
  /** By cell, grade and wave: what one such answer adds to the error of that wave's `logSpreads`. */
  influence: number[][][];
}

/** The weights of slight normal priors, which fix the origin and keep a cell of equal answers finite. */
const PRIOR = { mean: 0.01, logSpread: 0.5 };

/** Maximum likelihood. The parameters are the thresholds, the cells' means, and the later waves' log spreads. */
export function fitLatentScale({ waves, counts }: Tally, link: Link): LatentScale {
  const cuts = counts[0].length - 1;
  const spreadAt = (wave: number): number => cuts + counts.length + wave - 1;
  const length = spreadAt(waves);
  const prior = new Float64Array(length).fill(PRIOR.mean, cuts).fill(PRIOR.logSpread, spreadAt(1));
  const spreadOf = (point: Float64Array, cell: number): number =>
    cell % waves ? Math.exp(point[spreadAt(cell % waves)]) : 1;
  const cutsOf = (point: Float64Array, cell: number): Float64Array =>
    point.subarray(0, cuts).map((threshold) => (threshold - point[cuts + cell]) / spreadOf(point, cell));
  const sizes = counts.map(sum);
  const [places, slopes] = [new Int32Array(4), new Float64Array(4)];
  /** Visits the grades of each cell that has answers, with the chance. The slopes of its logarithm are then in `slopes`. */
  const eachGrade = (point: Float64Array, visit: (cell: number, grade: number, chance: number) => void): void => {
    for (let cell = 0; cell < counts.length; cell++) {
      const spread = spreadOf(point, cell);
      places[2] = cuts + cell;
      places[3] = spreadAt(cell % waves);
      for (let grade = 0, lowZ = 0, lowShare = 0, lowDensity = 0; sizes[cell] > 0 && grade <= cuts; grade++) {
        const z = grade < cuts ? (point[grade] - point[cuts + cell]) / spread : 0;
        const share = grade < cuts ? link.below(z) : 1;
        const density = grade < cuts ? link.density(z) : 0;
        const unit = 1 / Math.max(share - lowShare, 1e-12);
        places[0] = Math.max(0, grade - 1);
        places[1] = grade;
        slopes[0] = (-unit * lowDensity) / spread;
        slopes[1] = (unit * density) / spread;
        slopes[2] = -slopes[0] - slopes[1];
        slopes[3] = cell % waves ? unit * (lowDensity * lowZ - density * z) : 0;
        visit(cell, grade, share - lowShare);
        lowZ = z;
        lowShare = share;
        lowDensity = density;
      }
    }
  };
  const evaluate = (point: Float64Array) => {
    const gradient = point.map((value, at) => prior[at] * value);
    let value = dot(gradient, point) / 2;
    eachGrade(point, (cell, grade, chance) => {
      const count = counts[cell][grade];
      if (count === 0) return;
      value -= count * Math.log(chance);
      for (let a = 0; a < 4; a++) gradient[places[a]] -= count * slopes[a];
    });
    return Number.isFinite(value) ? { value, gradient } : null;
  };
  const factorInformation = (point: Float64Array): Float64Array => {
    const information = new Float64Array(length * length);
    for (let at = 0; at < length; at++) information[at * (length + 1)] = prior[at];
    eachGrade(point, (cell, _, chance) => {
      for (let a = 0; a < 4; a++)
        for (let b = 0; b < 4; b++)
          information[places[a] * length + places[b]] += sizes[cell] * chance * slopes[a] * slopes[b];
    });
    return factorise(information, length);
  };
  const start = new Float64Array(length);
  for (let k = 0, below = 0; k < cuts; k++) {
    below += sum(counts.map((cell) => cell[k]));
    start[k] = 0.6 * Math.log(below / (sum(sizes) - below));
  }
  const rough = factorInformation(start);
  const found = minimise(evaluate, start, {
    precondition: (slope) => choleskySolve(rough, length, slope.slice()),
    tolerance: 1e-4,
  });
  if (!found) throw new FitFailure('no convergence', 0);
  const { point } = found;
  const factor = factorInformation(point);
  const inverseRows = Array.from({ length: waves }, (_, wave) =>
    choleskySolve(
      factor,
      length,
      prior.map((_, at) => Number(wave > 0 && at === spreadAt(wave))),
    ),
  );
  const influence = counts.map((): number[][] => []);
  const along = (row: Float64Array): number => slopes.reduce((total, slope, a) => total + slope * row[places[a]], 0);
  eachGrade(point, (cell) => influence[cell].push(inverseRows.map(along)));
  return {
    logSpreads: [0, ...point.subarray(spreadAt(1))],
    cuts: counts.map((_, cell) => cutsOf(point, cell)),
    influence,
  };
}
