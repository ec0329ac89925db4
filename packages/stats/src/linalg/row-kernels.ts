import { compile } from 'watr';

/** Operations on `count` numbers from the positions x and y of `heap`. They run in pairs, so an odd count takes one more. */
export interface RowKernels {
  heap: Float64Array;
  dot(x: number, y: number, count: number): number;
  /** x += a y */
  add(x: number, y: number, count: number, a: number): void;
  /** (x, y) = (a x - b y, b x + a y) */
  rotate(x: number, y: number, count: number, a: number, b: number): void;
}

const times = (factor: string, pair: string): string =>
  `(f64x2.mul (f64x2.splat (local.get $${factor})) (local.get $${pair}))`;
const address = (name: string): string => `(i32.shl (i32.add (local.get $${name}) (local.get $k)) (i32.const 3))`;
const overPairs = (name: string, body: string): string => `(func (export "${name}")
  (param $x i32) (param $y i32) (param $count i32) (param $a f64) (param $b f64) (result f64)
  (local $k i32) (local $u v128) (local $v v128) (local $sum v128)
  (loop $pairs
    (local.set $u (v128.load ${address('x')})) (local.set $v (v128.load ${address('y')}))
    ${body}
    (br_if $pairs (i32.lt_u (local.tee $k (i32.add (local.get $k) (i32.const 2))) (local.get $count))))
  (f64.add (f64x2.extract_lane 0 (local.get $sum)) (f64x2.extract_lane 1 (local.get $sum))))`;

const SOURCE = `(module (import "js" "memory" (memory 1))
  ${overPairs('dot', '(local.set $sum (f64x2.add (local.get $sum) (f64x2.mul (local.get $u) (local.get $v))))')}
  ${overPairs('add', `(v128.store ${address('x')} (f64x2.add (local.get $u) ${times('a', 'v')}))`)}
  ${overPairs(
    'rotate',
    `(v128.store ${address('x')} (f64x2.sub ${times('a', 'u')} ${times('b', 'v')}))
     (v128.store ${address('y')} (f64x2.add ${times('b', 'u')} ${times('a', 'v')}))`,
  )})`;

let compiled: WebAssembly.Module | undefined;

/** WebAssembly SIMD over a new heap of at least `length` zeros. */
export function rowKernels(length: number): RowKernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(compile(SOURCE)));
  const memory = new WebAssembly.Memory({ initial: 1 + Math.floor(length / 2 ** 13) });
  const { exports } = new WebAssembly.Instance(compiled, { js: { memory } });
  return { ...(exports as unknown as RowKernels), heap: new Float64Array(memory.buffer) };
}
