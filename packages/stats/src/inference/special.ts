// Every command and worker thread loads these, and @stdlib's versions take a quarter of a second to load.

/** ln Gamma(x) for x > 0: Stirling's series, after stepping x up to where that is exact in doubles. */
export function logGamma(x: number): number {
  let z = x;
  let product = 1;
  while (z < 15) product *= z++;
  const w = 1 / (z * z);
  const series = (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / z;
  return (z - 0.5) * Math.log(z) - z + 0.5 * Math.log(2 * Math.PI) + series - Math.log(product);
}

/** b(0) + a(1) / (b(1) + a(2) / (b(2) + ...)), by Lentz's method. */
function continuedFraction(a: (k: number) => number, b: (k: number) => number): number {
  const nonZero = (value: number): number => value || 1e-300;
  let value = nonZero(b(0));
  let upper = value;
  let lower = 0;
  for (let k = 1, step = 0; Math.abs(step - 1) > 1e-15; k++) {
    lower = 1 / nonZero(b(k) + a(k) * lower);
    upper = nonZero(b(k) + a(k) / upper);
    step = upper * lower;
    value *= step;
  }
  return value;
}

/** The regularised upper incomplete gamma function Q(a, x). */
export function upperGamma(a: number, x: number): number {
  if (x <= 0) return 1;
  if (x === Infinity) return 0;
  const front = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x >= a + 1) {
    const numerator = (k: number): number => k * (a - k);
    return front / continuedFraction(numerator, (k) => x + 2 * k + 1 - a);
  }
  let total = 0;
  for (let k = 1, term = 1 / a; term > total * 1e-17; term *= x / (a + k++)) total += term;
  return 1 - front * total;
}

/** The regularised incomplete beta function I_x(a, b). */
export function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b)) / a;
  const numerator = (k: number): number => {
    const m = k >> 1;
    return (x * (k & 1 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + k - 1) * (a + k));
  };
  return front / continuedFraction(numerator, () => 1);
}
