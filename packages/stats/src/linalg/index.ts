export * from './cholesky.js';
export * from './covariance.js';
