export * from './inference/index.js';
export * from './linalg/index.js';
export * from './random.js';
export * from './ranks.js';
export * from './scores.js';
export * from './shape/index.js';
export * from './summary.js';
