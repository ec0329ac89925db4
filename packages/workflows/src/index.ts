export type { JobOptions, Progress } from '@beliefspace/core';
export * from './check/index.js';
export * from './groups/index.js';
export * from './map/index.js';
export * from './network/index.js';
export * from './space/index.js';
