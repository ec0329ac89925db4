export * from './accuracy.js';
export * from './batches.js';
export * from './co-votes.js';
export * from './sample.js';
