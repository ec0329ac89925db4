/** Shared by every package: jest runs in the package's folder and reads sibling packages from their source. */
export default {
  roots: [process.cwd()],
  testMatch: ['**/test/**/*.test.ts'],
  testEnvironment: '<rootDir>/jest.environment.js',
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', experimental: { keepImportAttributes: true } } }] },
  moduleNameMapper: {
    '^@beliefspace/api$': '<rootDir>/apps/api/src/index.ts',
    '^@beliefspace/workflows/(.*)$': '<rootDir>/packages/workflows/src/$1/index.ts',
    '^@beliefspace/(.*)$': '<rootDir>/packages/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'],
  },
};
