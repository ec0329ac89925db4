import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

// A test's `process.env` is a copy, which native code does not see.
process.env.ORT_DISABLE_TELEMETRY = '1';

const SHARED = [
  'ArrayBuffer',
  'Float32Array',
  'Float64Array',
  'Int8Array',
  'Int32Array',
  'Uint8Array',
  'BigInt64Array',
];

/** Native addons and Node itself make typed arrays with the outer constructors, which `instanceof` must recognise. */
export default class Environment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    for (const name of SHARED) this.global[name] = globalThis[name];
    // A sandbox's globals are read through an interceptor, which slows numerical loops severalfold. Constants are not.
    runInContext(`const { Math, Number, Array, ${SHARED} } = globalThis;`, this.context);
  }
}
