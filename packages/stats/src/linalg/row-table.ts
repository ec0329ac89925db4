import { compile } from 'watr';

/** A table in WebAssembly's memory, on which a weighted sum of rows runs in SIMD registers. */
export interface RowTable {
  /** Row i starts at i * stride. Past the columns, a row has padding. */
  values: Float64Array;
  stride: number;
  /** The rows to add, and their weights. */
  picks: Int32Array;
  amounts: Float64Array;
  /**
   * Adds to row `target`, for each a < count, `amounts[a]` times row `picks[a]`. Only the columns from `start` up to `end`
   * are needed, and up to three more on each side may change.
   */
  add(target: number, count: number, start?: number, end?: number): void;
}

const each = (count: number, code: (offset: number) => string): string =>
  Array.from({ length: count }, (_, pair) => code(16 * pair)).join('\n');

/** Goes along the row, so many pairs of columns at a time, as long as they fit. Positions are in bytes. */
const stretch = (pairs: number): string => `(block $done (loop $columns
  (br_if $done (i32.gt_u (i32.add (local.get $column) (i32.const ${16 * pairs})) (local.get $end)))
  (local.set $out (i32.add (local.get $target) (local.get $column)))
  ${each(pairs, (at) => `(local.set $s${at} (v128.load offset=${at} (local.get $out)))`)}
  (local.set $a (i32.const 0))
  (loop $rows
    (local.set $row (i32.add (local.get $column)
      (i32.mul (local.get $stride) (i32.load (i32.add (local.get $picks) (local.get $a))))))
    (local.set $x (v128.load64_splat (i32.add (local.get $amounts) (i32.shl (local.get $a) (i32.const 1)))))
    ${each(pairs, (at) => `(local.set $s${at} (f64x2.add (local.get $s${at}) (f64x2.mul (local.get $x) (v128.load offset=${at} (local.get $row)))))`)}
    (br_if $rows (i32.lt_u (local.tee $a (i32.add (local.get $a) (i32.const 4))) (local.get $count))))
  ${each(pairs, (at) => `(v128.store offset=${at} (local.get $out) (local.get $s${at}))`)}
  (local.set $column (i32.add (local.get $column) (i32.const ${16 * pairs})))
  (br $columns)))`;

const source = (): string => `(module (import "js" "memory" (memory 1))
  (func (export "add") (param $target i32) (param $count i32) (param $column i32) (param $end i32)
    (param $stride i32) (param $picks i32) (param $amounts i32)
    (local $out i32) (local $a i32) (local $row i32) (local $x v128) ${each(10, (at) => `(local $s${at} v128)`)}
    ${[10, 4, 2].map(stretch).join('\n')}))`;

let compiled: WebAssembly.Module | undefined;

function instantiate(bytes: number) {
  compiled ??= new WebAssembly.Module(Uint8Array.from(compile(source())));
  const memory = new WebAssembly.Memory({ initial: 1 + Math.floor(bytes / 2 ** 16) });
  const { exports } = new WebAssembly.Instance(compiled, { js: { memory } });
  return { buffer: memory.buffer, add: exports.add as (...positions: number[]) => void };
}

/** A source of tables of zeros. Memory is slow to get, so each table takes the place of the last from the same source. */
export function rowTables(): (rows: number, columns: number) => RowTable {
  let kernel: ReturnType<typeof instantiate> | undefined;
  return (rows, columns) => {
    const stride = 4 * Math.ceil(columns / 4);
    const bytes = 8 * rows * stride;
    if (!kernel || kernel.buffer.byteLength < bytes + 12 * rows) kernel = instantiate(bytes + 12 * rows);
    const { buffer, add } = kernel;
    return {
      values: new Float64Array(buffer, 0, rows * stride).fill(0),
      stride,
      amounts: new Float64Array(buffer, bytes, rows),
      picks: new Int32Array(buffer, bytes + 8 * rows, rows),
      add(target, count, start = 0, end = columns) {
        if (count > 0)
          add(
            8 * target * stride,
            4 * count,
            8 * (start & ~3),
            8 * ((end + 3) & ~3),
            8 * stride,
            bytes + 8 * rows,
            bytes,
          );
      },
    };
  };
}
