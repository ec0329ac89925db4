export * from './dip.js';
export * from './proportion.js';
