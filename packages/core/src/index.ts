export * from './beliefs.js';
export * from './folds.js';
export * from './input-error.js';
export * from './panel/index.js';
export * from './progress.js';
export * from './vectors.js';
export * from './votes.js';
