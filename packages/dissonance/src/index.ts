export * from './energy/index.js';
export { type Dissonance, leaning, measureDissonance, relativeDissonance } from './relative-dissonance.js';
