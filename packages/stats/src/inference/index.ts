export {
  chiSquareTail,
  noncentralChiSquareTail,
  normalDensity,
  normalQuantile,
  normalTail,
  solveFalling,
  tTail,
} from './distributions.js';
export { type Effect, fisherZ, type MetaAnalysis, metaAnalysis, standardisedMeanChange } from './meta-analysis.js';
export { linearRegression, type Regression } from './regression.js';
export { type CorrelationTest, correlationTest, cronbachAlpha, holm, type TTest, tTest, welchTest } from './tests.js';
