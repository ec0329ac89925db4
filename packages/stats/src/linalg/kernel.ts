import { compile } from 'watr';

/** The most rows of each factor, and the most terms of their dot products, that the kernel takes at once. */
export const BLOCK = 1024;
export const DEPTH = 256;
// A panel interleaves as many rows as fill 32 bytes. A tile of the product is 4 rows by one panel: eight registers.
export const PANEL_BYTES = 32;
export const TILE_ROWS = 4;

const each = (count: number, code: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => code(index)).join('\n');
const advance = (name: string, step: string): string => `(local.set $${name} (i32.add (local.get $${name}) ${step}))`;
const addTo = (offset: number, pair: string): string =>
  `(v128.store offset=${offset} (local.get $out) (f64x2.add (v128.load offset=${offset} (local.get $out)) ${pair}))`;

/** Adds the products of four rows at `a` with `panels` panels at `b` to the float64 rows at `out`. All are in bytes. */
function strip(bits: 32 | 64): string {
  const lanes = bits === 32 ? 'f32x4' : 'f64x2';
  const store = (sum: string, offset: number): string =>
    bits === 64
      ? addTo(offset, sum)
      : `${addTo(2 * offset, `(f64x2.promote_low_f32x4 ${sum})`)}
         ${addTo(2 * offset + 16, `(f64x2.promote_low_f32x4 (i64x2.splat (i64x2.extract_lane 1 ${sum})))`)}`;
  const step = (row: number): string => `
    (local.set $x (v128.load${bits}_splat offset=${(row * bits) / 8} (local.get $at)))
    ${each(2, (h) => `(local.set $s${row}${h} (${lanes}.add (local.get $s${row}${h}) (${lanes}.mul (local.get $x) (local.get $y${h}))))`)}`;
  return `(func (export "strip${bits}")
    (param $a i32) (param $b i32) (param $length i32) (param $panels i32) (param $tile i32) (param $stride i32)
    (local $at i32) (local $end i32) (local $out i32) (local $x v128) (local $y0 v128) (local $y1 v128)
    ${each(TILE_ROWS, (row) => each(2, (h) => `(local $s${row}${h} v128)`))}
    (local.set $end (i32.add (local.get $a) (local.get $length)))
    (loop $tiles
      ${each(TILE_ROWS, (row) => each(2, (h) => `(local.set $s${row}${h} (v128.const i32x4 0 0 0 0))`))}
      (local.set $at (local.get $a))
      (loop $terms
        ${each(2, (h) => `(local.set $y${h} (v128.load offset=${16 * h} (local.get $b)))`)}
        ${each(TILE_ROWS, step)}
        ${advance('b', `(i32.const ${PANEL_BYTES})`)} ${advance('at', `(i32.const ${PANEL_BYTES})`)}
        (br_if $terms (i32.lt_u (local.get $at) (local.get $end))))
      (local.set $out (local.get $tile))
      ${each(TILE_ROWS, (row) => each(2, (h) => store(`(local.get $s${row}${h})`, 16 * h)) + advance('out', '(local.get $stride)'))}
      ${advance('tile', `(i32.const ${(64 * PANEL_BYTES) / bits})`)} ${advance('panels', '(i32.const -1)')}
      (br_if $tiles (local.get $panels))))`;
}

type Strip = (a: number, b: number, length: number, panels: number, out: number, stride: number) => void;

function instantiate() {
  const [panels, sums] = [BLOCK * DEPTH, BLOCK * BLOCK];
  const source = `(module (memory (export "memory") ${(8 * (2 * panels + sums)) / 2 ** 16}) ${strip(32)} ${strip(64)})`;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(compile(source))));
  const { buffer } = exports.memory as WebAssembly.Memory;
  const views = (type: Float32ArrayConstructor | Float64ArrayConstructor, name: string) => ({
    strip: exports[name] as Strip,
    left: new type(buffer, 0, panels),
    right: new type(buffer, 8 * panels, panels),
    sums: new Float64Array(buffer, 16 * panels, sums),
  });
  return { single: views(Float32Array, 'strip32'), double: views(Float64Array, 'strip64') };
}

let kernels: ReturnType<typeof instantiate> | undefined;

/** The WebAssembly SIMD kernel of one precision, with the memory that it reads and writes. */
export function kernel(precision: 'single' | 'double') {
  kernels ??= instantiate();
  return kernels[precision];
}
