export * from './panel/index.js';
export * from './simulate/index.js';
