/** The slope of a log-likelihood in the angle asin(rho), and the expected information there. */
export interface Score {
  score: number;
  information: number;
}

/** A correlation stays within 0.999 of zero, as in lavaan. */
const WIDEST = Math.asin(0.999);

/** The correlation at which the score is zero: Fisher scoring, then secant steps, and bisection where they stray. */
export function maximiseCorrelation(scoreAt: (angle: number) => Score, start: number): number {
  let [low, high] = [-WIDEST, WIDEST];
  let angle = Math.asin(Math.max(-0.95, Math.min(0.95, start)));
  for (let step = 0, before = 0; ; ) {
    const { score, information } = scoreAt(angle);
    if (score > 0) low = angle;
    else high = angle;
    const secant = step ? (before - score) / step : 0;
    const next = angle + score / (secant > 0 ? secant : information);
    step = (next >= low && next <= high ? next : (low + high) / 2) - angle;
    angle += step;
    before = score;
    if (Math.abs(step) < 1e-5) return Math.sin(angle);
  }
}

/** A chance below this is lost in rounding. */
export const LEAST_CHANCE = 1e-13;
