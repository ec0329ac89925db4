export * from './energy/index.js';
export * from './stance/index.js';
