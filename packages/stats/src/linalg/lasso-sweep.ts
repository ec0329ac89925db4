import { compile } from 'watr';

// One sweep of the graphical lasso (Friedman, Hastie and Tibshirani 2008): each item in turn gets a lasso regression on the
// others by coordinate descent, and its row of the fitted covariance W is renewed. `left` holds the item's row of the
// sample less W times its slopes. Positions are in bytes.

/** Columns go this many at a time, so `left` and the last row spill into as many spare entries. */
const SPILL = 14;

/** After steps below this, one pass over an item is enough: the next sweep continues it. */
const ROUGH = 0.003;
const MOST_PASSES = 20_000;

const get = (name: string): string => `(local.get $${name})`;
const at = (...names: string[]): string => names.map(get).reduce((a, b) => `(i32.add ${a} ${b})`);
const load = (...names: string[]): string => `(f64.load ${at(...names)})`;
const raise = (name: string, value: string): string =>
  `(local.set $x (f64.abs ${value})) (if (f64.gt ${get('x')} ${get(name)}) (then (local.set $${name} ${get('x')})))`;
const across = (
  name: string,
  bytes: number,
  body: string,
): string => `(local.set $${name} (i32.const 0)) (loop $${name}s ${body}
  (br_if $${name}s (i32.lt_u (local.tee $${name} (i32.add ${get(name)} (i32.const ${bytes}))) ${get('width')})))`;
const rowOf = (matrix: string, name: string): string =>
  `(i32.add ${get(matrix)} (i32.mul ${get(name)} ${get('size')}))`;

/** Sets `left` from a row's pairs of numbers and its own. */
const inPairs = (row: string, value: (pair: string, own: string) => string): string => {
  const store = (offset: number): string =>
    `(v128.store offset=${offset} ${get('j')} ${value(`(v128.load offset=${offset} ${at(row, 'j')})`, `(v128.load offset=${offset} ${get('j')})`)})`;
  return across('j', 8 * SPILL, Array.from({ length: SPILL / 2 }, (_, pair) => store(16 * pair)).join(' '));
};

/** left -= step x row k of W. */
const takeOff = `(local.set $row ${rowOf('fitted', 'k')}) (local.set $steps (f64x2.splat ${get('step')}))
  ${inPairs('row', (pair, own) => `(f64x2.sub ${own} (f64x2.mul ${get('steps')} ${pair}))`)}`;
const ifStep = (body: string): string => `(if (f64.ne ${get('step')} (f64.const 0)) (then ${body}))`;

const source = (): string => `(module (import "js" "memory" (memory 1))
  (func (export "sweep") (param $size i32) (param $sample i32) (param $fitted i32) (param $slopes i32) (param $lambda f64) (result f64)
    ${['width', 'item', 'k', 'j', 'row', 'own', 'known', 'passes'].map((name) => `(local $${name} i32)`).join(' ')}
    ${['x', 'step', 'moved', 'largest'].map((name) => `(local $${name} f64)`).join(' ')} (local $steps v128)
    (local.set $width (i32.shl ${get('size')} (i32.const 3)))
    ${across(
      'item',
      8,
      `(local.set $own ${rowOf('slopes', 'item')}) (local.set $known ${rowOf('sample', 'item')})
      ${inPairs('known', (pair) => pair)}
      ${across('k', 8, `(local.set $step ${load('own', 'k')}) ${ifStep(takeOff)}`)}
      (local.set $passes (i32.const ${MOST_PASSES}))
      (loop $pass
        (local.set $moved (f64.const 0))
        ${across(
          'k',
          8,
          `(local.set $x (f64.add ${load('k')} ${load('own', 'k')}))
          (local.set $x (select (f64.sub ${get('x')} (f64.copysign ${get('lambda')} ${get('x')})) (f64.const 0)
            (i32.and (f64.gt (f64.abs ${get('x')}) ${get('lambda')}) (i32.ne ${get('k')} ${get('item')}))))
          (local.set $step (f64.sub ${get('x')} ${load('own', 'k')}))
          ${ifStep(`(f64.store ${at('own', 'k')} ${get('x')}) ${raise('moved', get('step'))} ${takeOff}`)}`,
        )}
        ${raise('largest', get('moved'))}
        (br_if $pass (i32.and (f64.gt ${get('moved')} (f64.const ${ROUGH}))
          (i32.ne (local.tee $passes (i32.sub ${get('passes')} (i32.const 1))) (i32.const 0)))))
      (f64.store ${get('item')} (f64.const 0))
      (local.set $row ${rowOf('fitted', 'item')})
      ${across(
        'k',
        8,
        `(local.set $step (f64.sub ${load('known', 'k')} ${load('k')}))
        ${raise('largest', `(f64.sub ${get('step')} ${load('row', 'k')})`)}
        (f64.store ${at('row', 'k')} ${get('step')})
        (f64.store (i32.add ${rowOf('fitted', 'k')} ${get('item')}) ${get('step')})`,
      )}`,
    )}
    ${get('largest')}))`;

let memory: WebAssembly.Memory | undefined;
let kernel: (size: number, sample: number, fitted: number, slopes: number, lambda: number) => number;

/**
 * Sweeps the graphical lasso of a correlation matrix, whose diagonal is not penalised, until nothing moves by `tolerance`.
 * It works in place on the covariance `fitted` and on `slopes`, whose rows are the items' regressions on the others.
 * Returns whether it converged within `sweeps`.
 */
export function sweepLasso(
  { lambda, fitted, slopes }: { lambda: number; fitted: Float64Array; slopes: Float64Array },
  sample: Float64Array,
  size: number,
  { tolerance, sweeps }: { tolerance: number; sweeps: number },
): boolean {
  if (!memory) {
    memory = new WebAssembly.Memory({ initial: 1 });
    const module = new WebAssembly.Module(Uint8Array.from(compile(source())));
    kernel = new WebAssembly.Instance(module, { js: { memory } }).exports.sweep as typeof kernel;
  }
  const area = size * size;
  const [first, second, third, end] = [0, 1, 2, 3].map((k) => size + SPILL + k * area);
  const lacking = 8 * (end + SPILL) - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / 2 ** 16));
  const heap = new Float64Array(memory.buffer);
  heap.set(sample, first);
  heap.set(fitted, second);
  heap.set(slopes, third);
  let left = sweeps;
  while (left > 0 && kernel(size, 8 * first, 8 * second, 8 * third, lambda) > tolerance) left--;
  fitted.set(heap.subarray(second, third));
  slopes.set(heap.subarray(third, end));
  return left > 0;
}
