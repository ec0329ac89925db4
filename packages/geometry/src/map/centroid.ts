import { dot } from '@beliefspace/stats';

/** The mean and spread of vectors that are added one at a time. */
export class Centroid {
  count = 0;
  private readonly total: Float64Array;
  private squares = 0;

  constructor(dimensions: number) {
    this.total = new Float64Array(dimensions);
  }

  add(vector: Float32Array): void {
    const { total } = this;
    let squares = 0;
    for (let i = 0; i < total.length; i++) {
      total[i] += vector[i];
      squares += vector[i] * vector[i];
    }
    this.squares += squares;
    this.count++;
  }

  mean(): Float64Array {
    const mean = this.total.slice();
    for (let i = 0; i < mean.length; i++) mean[i] /= this.count;
    return mean;
  }

  /** The sum of squared distances from the mean. */
  scatter(): number {
    return Math.max(0, this.squares - dot(this.total, this.total) / this.count);
  }
}
