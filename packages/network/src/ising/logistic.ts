import { addRows, clamp, columnMoments, dotAt, type Moments, sum } from '@beliefspace/stats';

/** A word has three fields of up to ten bits, and each field a table of this length. */
const TABLE = 1024;

/**
 * The distinct rows of a table of 0 and 1, as bits. A regression's odds are then a product of one looked-up factor per
 * field of bits, and its gradient a histogram per field.
 */
interface Packed extends Moments {
  size: number;
  /** The items in a field. */
  width: number;
  /** For each three fields, a list over the distinct rows. */
  words: Int32Array[];
  weights: Float64Array;
}

export function pack(values: Float64Array, size: number, weights?: ArrayLike<number>): Packed {
  const rows = values.length / size;
  // A field's table should be short beside the rows.
  const widest = clamp(Math.floor(Math.log2(rows)) - 2, 4, 10);
  const words = Array.from({ length: Math.ceil(size / (3 * widest)) }, () => new Int32Array(rows));
  const width = Math.ceil(size / (3 * words.length));
  const bits = Array.from({ length: 3 * width }, (_, k) => 10 * Math.floor(k / width) + (k % width));
  const totals = new Float64Array(rows);
  const places = new Map<number | string, number>();
  for (let row = 0; row < rows; row++) {
    let key: number | string = 0;
    for (let w = 0, i = 0; w < words.length; w++) {
      let word = 0;
      for (let k = 0; k < bits.length && i < size; k++, i++) word |= values[row * size + i] << bits[k];
      words[w][places.size] = word;
      key = w ? `${key} ${word}` : word;
    }
    const place = places.get(key) ?? places.size;
    places.set(key, place);
    totals[place] += weights?.[row] ?? 1;
  }
  return { ...columnMoments(values, size, weights), size, width, words, weights: totals.subarray(0, places.size) };
}

/** A regression at some slopes on the centred items. The item's own place holds the intercept. */
export interface Evaluation {
  slopes: Float64Array;
  /** Minus the log-likelihood. */
  loss: number;
  gradient: Float64Array;
  /** The sum of p (1 - p). */
  spread: number;
}

export type Loss = (slopes: Float64Array) => Evaluation;

/** What a table's fitted chances add up to: the sums of ln(1 + odds), p (1 - p), p, and p times each item. */
type Sums = (
  intercept: number,
  slopes: Float64Array,
) => { logs: number; spread: number; total: number; gradient: Float64Array };

function lossOf({ count, mean, covariance }: Moments, item: number, sums: Sums): Loss {
  const size = mean.length;
  const observed = mean.map((share, j) => count * (j === item ? share : covariance[item * size + j]));
  return (slopes) => {
    const intercept = slopes[item] * (1 + mean[item]) - dotAt(slopes, 0, mean, 0, size);
    const { logs, spread, total, gradient } = sums(intercept, slopes);
    for (let j = 0; j < size; j++) gradient[j] = (j === item ? total : gradient[j] - mean[j] * total) - observed[j];
    return { slopes, loss: logs - dotAt(slopes, 0, observed, 0, size), gradient, spread };
  };
}

/** Turns odds into weighted chances, in place. Gives the sums of ln(1 + odds) and of p (1 - p). */
function toChances(odds: Float64Array, weights: Float64Array): [logs: number, spread: number] {
  let logs = 0;
  let product = 1;
  let spread = 0;
  for (let row = 0; row < odds.length; row++) {
    const weight = weights[row];
    const total = 1 + odds[row];
    const rest = 1 / total;
    odds[row] = weight - weight * rest;
    spread += odds[row] * rest;
    if (weight === 1 && product < 1e100) product *= total;
    else if (weight !== 1) logs += weight * Math.log(total);
    else {
      logs += Math.log(product);
      product = total;
    }
  }
  return [logs + Math.log(product), spread];
}

function lookUp(odds: Float64Array, words: Int32Array, tables: Float64Array): void {
  for (let row = 0; row < odds.length; row++) {
    const word = words[row];
    odds[row] *= tables[word & 1023] * tables[TABLE + ((word >> 10) & 1023)] * tables[2 * TABLE + (word >> 20)];
  }
}

function tally(chances: Float64Array, words: Int32Array, tables: Float64Array): void {
  for (let row = 0; row < chances.length; row++) {
    const word = words[row];
    const chance = chances[row];
    tables[word & 1023] += chance;
    tables[TABLE + ((word >> 10) & 1023)] += chance;
    tables[2 * TABLE + (word >> 20)] += chance;
  }
}

/** Extends a table by one bit, which multiplies the odds by `factor`. */
function double(tables: Float64Array, start: number, half: number, factor: number): void {
  for (let low = start; low < start + half; low++) tables[half + low] = factor * tables[low];
}

/** Sums a histogram over its highest bit, and gives the total where that bit is set. */
function halve(tables: Float64Array, start: number, half: number): number {
  let total = 0;
  for (let low = start; low < start + half; low++) {
    total += tables[half + low];
    tables[low] += tables[half + low];
  }
  return total;
}

/** The logistic regression of one item on the others, as a function of its slopes. */
export function packedLoss(data: Packed, item: number): Loss {
  const { size, width, words, weights } = data;
  const tables = new Float64Array(3 * TABLE);
  const odds = new Float64Array(weights.length);
  return lossOf(data, item, (intercept, slopes) => {
    odds.fill(Math.exp(intercept));
    for (let w = 0, j = 0; w < words.length; w++) {
      for (let start = 0; start < tables.length; start += TABLE) {
        tables[start] = 1;
        for (let bit = 0; bit < width && j < size; bit++, j++)
          double(tables, start, 1 << bit, j === item ? 1 : Math.exp(slopes[j]));
      }
      lookUp(odds, words[w], tables);
    }
    const [logs, spread] = toChances(odds, weights);
    const gradient = new Float64Array(size);
    for (let w = 0, first = 0; w < words.length; w++) {
      tally(odds, words[w], tables.fill(0));
      for (let start = 0; start < tables.length; start += TABLE, first += width) {
        for (let bit = Math.min(width, size - first) - 1; bit >= 0; bit--)
          gradient[first + bit] = halve(tables, start, 1 << bit);
      }
    }
    return { logs, spread, total: tables[0], gradient };
  });
}

/** The same for a table of chances between 0 and 1, whose weighted moments are given. */
export function plainLoss(rows: Float64Array, weights: Float64Array, moments: Moments, item: number): Loss {
  const [count, size] = [weights.length, moments.mean.length];
  const columns = new Float64Array(rows.length);
  for (let row = 0; row < count; row++) for (let j = 0; j < size; j++) columns[j * count + row] = rows[row * size + j];
  const odds = new Float64Array(count);
  const starts = new Int32Array(size + 3);
  const amounts = new Float64Array(size + 3);
  return lossOf(moments, item, (intercept, slopes) => {
    let kept = 0;
    for (let j = 0; j < size; j++) {
      if (j === item || slopes[j] === 0) continue;
      starts[kept] = j * count;
      amounts[kept++] = slopes[j];
    }
    addRows(odds.fill(intercept), columns, starts, amounts, kept);
    for (let row = 0; row < count; row++) odds[row] = Math.exp(odds[row]);
    const [logs, spread] = toChances(odds, weights);
    const gradient = slopes.map((_, j) => dotAt(columns, j * count, odds, 0, count));
    return { logs, spread, total: sum(odds), gradient };
  });
}
