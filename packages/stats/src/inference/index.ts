export { noncentralChiSquareTail, normalQuantile, normalTail, solveFalling } from './distributions.js';
export { type Effect, fisherZ, type MetaAnalysis, metaAnalysis, standardisedMeanChange } from './meta-analysis.js';
export { linearRegression, type Regression } from './regression.js';
export { type CorrelationTest, correlationTest, cronbachAlpha, type TTest, tTest, welchTest } from './tests.js';
