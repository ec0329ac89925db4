export * from './distance.js';
export * from './map/index.js';
export * from './people.js';
