export type * from './result/analysis.js';
export type * from './result/inference.js';
export type * from './result/model.js';
export type * from './result/paper.js';
export type * from './result/simulation.js';
