export * from './dynamics.js';
export * from './energy.js';
