export {
  backSolve,
  cholesky,
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  dotAt,
  forwardSolve,
  mirrorLower,
} from './cholesky.js';
export { columnMoments, correlationMatrix, type Moments, toRows } from './covariance.js';
export { crossProducts } from './cross-products.js';
