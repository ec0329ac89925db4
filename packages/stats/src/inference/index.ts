export * from './distributions.js';
export * from './meta-analysis.js';
export * from './regression.js';
export * from './tests.js';
