export { addRows } from './add-rows.js';
export {
  backSolve,
  cholesky,
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  forwardSolve,
  inverseFactor,
} from './cholesky.js';
export { columnMoments, correlationMatrix, type Moments } from './covariance.js';
export { type Eigenpairs, symmetricEigen } from './eigen.js';
export { leadingEigen } from './lanczos.js';
export { sweepLasso } from './lasso-sweep.js';
export { asMatrix, checkMatrix, type Matrix, mirrorLower, sliceRows, toRows, transpose } from './matrix.js';
export { crossProducts, multiply, multiplyTransposed, type ProductOptions, transposeMultiply } from './product.js';
export { rowTables } from './row-table.js';
export { squareMatrices } from './square.js';
export { symmetricInverse, symmetricPower } from './symmetric.js';
export { addScaled, cosineDistance, dot, dotAt, euclideanDistance } from './vector.js';
