import { dotAt, rowTables } from '@beliefspace/stats';

const newTable = /* @__PURE__ */ rowTables();

/** One item's regression near its maximum, on standardised items and with the intercept profiled out. */
export interface Quadratic {
  curvature: Float64Array;
  /** Each item's standard deviation. */
  scales: Float64Array;
  /** What a slope adds to the extended BIC. */
  cost: number;
}

export function quadraticOf(information: Float64Array, item: number, scales: Float64Array, cost: number): Quadratic {
  const size = scales.length;
  const own = information.subarray(item * size, (item + 1) * size);
  const curvature = information.map((value, at) => {
    const [j, k] = [Math.floor(at / size), at % size];
    return j === item || k === item ? 0 : (value - (own[j] * own[k]) / own[item]) / (scales[j] * scales[k]);
  });
  return { curvature, scales, cost };
}

/** Least-angle regression (Efron and others, 2004), with room for regressions on `size` items. A resampling runs 100,000. */
export class LeastAngle {
  /** The Cholesky factor of the active items' curvature, a row for each step, with an entry for every item. */
  private readonly table: ReturnType<typeof newTable>;
  /** Minus the gradient, and how fast it falls with the penalty. */
  private readonly pull: Float64Array;
  private readonly rate: Float64Array;
  /** In the factor's coordinates: how fast the slopes grow, and where they would be without a penalty. */
  private readonly direction: Float64Array;
  private readonly position: Float64Array;
  private readonly active: Int32Array;
  private readonly waiting: Uint8Array;

  constructor(private readonly size: number) {
    this.table = newTable(size, size);
    for (let step = 0; step < size; step++) this.table.picks[step] = step;
    [this.pull, this.rate, this.direction, this.position] = [0, 1, 2, 3].map(() => new Float64Array(size));
    this.active = new Int32Array(size);
    this.waiting = new Uint8Array(size);
  }

  /**
   * Replaces the unpenalised `slopes` by those with the least extended BIC along the path, which is the lasso's unless a
   * slope changes its sign. `share` is the part of the people on whom the slopes rest.
   */
  select({ curvature, scales, cost }: Quadratic, slopes: Float64Array, share: number): void {
    const { size, pull, rate, direction, position, active, waiting } = this;
    const { values: factor, stride, amounts, add } = this.table;
    const price = (cost + Math.log(share)) / share;
    for (let j = 0; j < size; j++) slopes[j] *= scales[j];
    let next = 0;
    for (let j = 0; j < size; j++) {
      pull[j] = dotAt(curvature, j * size, slopes, 0, size);
      rate[j] = 0;
      waiting[j] = curvature[j * size + j] > 0 ? 1 : 0;
      if (Math.abs(pull[j]) > Math.abs(pull[next])) next = j;
    }
    let deviance = dotAt(pull, 0, slopes, 0, size);
    let lambda = Math.abs(pull[next]);
    let least = deviance;
    let kept = 0;
    let chosen = lambda;
    for (let k = 0, length = 0; lambda > 0 && price * (k + 1) < least; k++) {
      const row = k * stride;
      for (let a = 0; a < k; a++) amounts[a] = -factor[a * stride + next];
      for (let j = 0, at = next * size; j < size; j++) factor[row + j] = curvature[at + j];
      add(k, k);
      const inverse = 1 / Math.sqrt(factor[row + next]);
      const speed = (Math.sign(pull[next]) - rate[next]) * inverse;
      direction[k] = speed;
      position[k] = lambda * speed;
      length += speed * speed;
      active[k] = next;
      waiting[next] = 0;
      let step = lambda;
      for (let j = 0; j < size; j++) {
        const entry = factor[row + j] * inverse;
        factor[row + j] = entry;
        rate[j] += entry * speed;
        // Item j enters where its pull meets the falling penalty, from either side.
        if (Math.abs(pull[j] - step * rate[j]) <= lambda - step || !waiting[j]) continue;
        const side = Math.sign(pull[j] - step * rate[j]);
        step = Math.max(0, (lambda - side * pull[j]) / (1 - side * rate[j]));
        next = j;
      }
      for (let j = 0; j < size; j++) pull[j] -= step * rate[j];
      deviance -= length * step * (2 * lambda - step);
      lambda -= step;
      if (!(deviance + price * (k + 1) < least)) continue;
      least = deviance + price * (k + 1);
      kept = k + 1;
      chosen = lambda;
    }
    slopes.fill(0);
    for (let a = kept - 1; a >= 0; a--) {
      const rest = position[a] - chosen * direction[a] - dotAt(factor, a * stride, slopes, 0, size);
      slopes[active[a]] = rest / factor[a * stride + active[a]];
    }
    for (let j = 0; j < size; j++) slopes[j] /= scales[j];
  }
}
