export * from './voters.js';
