// Shorthands for writing WebAssembly text. A name stands for the local variable of that name.

export const get = (name: string): string => `(local.get $${name})`;
export const at = (base: string, offset: string): string => `(i32.add ${get(base)} ${get(offset)})`;
export const times = (name: string, factor: number): string => `(i32.mul ${get(name)} (i32.const ${factor}))`;
export const advance = (name: string, step: string): string => `(local.set $${name} (i32.add ${get(name)} ${step}))`;
export const bytes = (count: number): string => `(i32.const ${count})`;
export const repeat = (count: number, code: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => code(index)).join('\n');
export const declare = (kind: string, type: string, names: string): string =>
  names.replace(/\w+/g, (name) => `(${kind} $${name} ${type})`);
export const loop = (name: string, from: string, to: string, step: string, body: string): string => `
  (local.set $${name} ${from})
  (loop $${name} ${body} ${advance(name, step)} (br_if $${name} (i32.lt_u ${get(name)} ${to})))`;
export const accumulate = (address: string, value: string, offset = 0): string =>
  `(v128.store offset=${offset} ${address} (f32x4.add (v128.load offset=${offset} ${address}) ${value}))`;

// A tile is 4 rows by 8 columns of a product, held in the registers $t0 to $t7.
export const TILE = declare('local', 'v128', 't0 t1 t2 t3 t4 t5 t6 t7 left right splat');
export const clearTile = repeat(8, (t) => `(local.set $t${t} (v128.const i32x4 0 0 0 0))`);
export const tileStep = (add: string, multiply: string, row: (index: number) => string): string => `
  (local.set $left (v128.load ${get('b')})) (local.set $right (v128.load offset=16 ${get('b')}))
  ${repeat(
    4,
    (r) => `(local.set $splat (v128.load32_splat ${row(r)}))
      (local.set $t${2 * r} (${add} ${get(`t${2 * r}`)} (${multiply} ${get('splat')} ${get('left')})))
      (local.set $t${2 * r + 1} (${add} ${get(`t${2 * r + 1}`)} (${multiply} ${get('splat')} ${get('right')})))`,
  )}`;
