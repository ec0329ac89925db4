import compile from 'watr/compile';

// WebAssembly SIMD for the loops over every number of every vector. Arguments are byte addresses or byte lengths.
// A chunk is CHUNK rows of floats. A panel is PANEL columns of a matrix, stored 32 bytes a step.

export const CHUNK = 256;
export const PANEL = 8;
const PACKED_PANEL = (CHUNK / 2) * 32;

const get = (name: string): string => `(local.get $${name})`;
const at = (base: string, offset: string): string => `(i32.add ${get(base)} ${get(offset)})`;
const times = (name: string, factor: number): string => `(i32.mul ${get(name)} (i32.const ${factor}))`;
const advance = (name: string, step: string): string => `(local.set $${name} (i32.add ${get(name)} ${step}))`;
const bytes = (count: number): string => `(i32.const ${count})`;
const repeat = (count: number, code: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => code(index)).join('\n');
const declare = (kind: string, type: string, names: string): string =>
  names.replace(/\w+/g, (name) => `(${kind} $${name} ${type})`);
const loop = (name: string, from: string, to: string, step: string, body: string): string => `
  (local.set $${name} ${from})
  (loop $${name} ${body} ${advance(name, step)} (br_if $${name} (i32.lt_u ${get(name)} ${to})))`;
const accumulate = (address: string, value: string, offset = 0): string =>
  `(v128.store offset=${offset} ${address} (f32x4.add (v128.load offset=${offset} ${address}) ${value}))`;

// A tile is 4 rows by 8 columns of a product, held in the registers $t0 to $t7.
const TILE = declare('local', 'v128', 't0 t1 t2 t3 t4 t5 t6 t7 left right splat');
const clearTile = repeat(8, (t) => `(local.set $t${t} (v128.const i32x4 0 0 0 0))`);
const tileStep = (add: string, multiply: string, row: (index: number) => string): string => `
  (local.set $left (v128.load ${get('b')})) (local.set $right (v128.load offset=16 ${get('b')}))
  ${repeat(
    4,
    (r) => `(local.set $splat (v128.load32_splat ${row(r)}))
      (local.set $t${2 * r} (${add} ${get(`t${2 * r}`)} (${multiply} ${get('splat')} ${get('left')})))
      (local.set $t${2 * r + 1} (${add} ${get(`t${2 * r + 1}`)} (${multiply} ${get('splat')} ${get('right')})))`,
  )}`;

// Subtracts `shift` from the first `length` bytes of rows, and adds up each column's values and squares.
const centre = `(func (export "centre") ${declare('param', 'i32', 'chunk length width shift sums squares')}
  ${declare('local', 'i32', 'row j')} (local $x v128)
  ${loop(
    'row',
    get('chunk'),
    at('chunk', 'length'),
    get('width'),
    loop(
      'j',
      bytes(0),
      get('width'),
      bytes(16),
      `(local.set $x (f32x4.sub (v128.load ${at('row', 'j')}) (v128.load ${at('shift', 'j')})))
      (v128.store ${at('row', 'j')} ${get('x')})
      ${accumulate(at('sums', 'j'), get('x'))}
      ${accumulate(at('squares', 'j'), `(f32x4.mul ${get('x')} ${get('x')})`)}`,
    ),
  )})`;

// Adding 1.5 * 2^23 rounds a float and leaves the integer in its low bits.
const rounded = (address: string): string =>
  `(f32x4.add (f32x4.mul (v128.load ${address}) ${get('factor')}) ${get('magic')})`;

// Scales and rounds a chunk into panels of 16-bit integers, two rows interleaved in each step.
const pack = `(func (export "pack") ${declare('param', 'i32', 'chunk width scale panels')}
  ${declare('local', 'i32', 'j from to start')} ${declare('local', 'v128', 'factor magic low')}
  (local.set $magic (f32x4.splat (f32.const ${1.5 * 2 ** 23}))) (local.set $low (i32x4.splat (i32.const 65535)))
  ${loop(
    'start',
    get('panels'),
    `(i32.add ${get('panels')} ${bytes(PACKED_PANEL)})`,
    bytes(32),
    `(local.set $to ${get('start')})
    ${loop(
      'j',
      bytes(0),
      get('width'),
      bytes(32),
      `${repeat(
        2,
        (half) => `(local.set $factor (v128.load offset=${16 * half} ${at('scale', 'j')}))
        (local.set $from ${at('chunk', 'j')})
        (v128.store offset=${16 * half} ${get('to')} (v128.or
          (v128.and ${rounded(`offset=${16 * half} ${get('from')}`)} ${get('low')})
          (i32x4.shl ${rounded(`offset=${16 * half} ${at('from', 'width')}`)} (i32.const 16))))`,
      )}
      ${advance('to', bytes(PACKED_PANEL))}`,
    )}
    ${advance('chunk', times('width', 2))}`,
  )})`;

// Adds the packed chunk's X'X, scaled back by `unit`, to the tiles of `total` on and above the diagonal.
const gram = `(func (export "gram") ${declare('param', 'i32', 'panels width unit total')}
  ${declare('local', 'i32', 'i j a b first end out')} ${TILE}
  ${loop(
    'i',
    bytes(0),
    get('width'),
    bytes(16),
    `(local.set $first (i32.and ${get('i')} (i32.const -32)))
    ${loop(
      'j',
      get('first'),
      get('width'),
      bytes(32),
      `${clearTile}
      (local.set $a (i32.add ${get('panels')}
        (i32.add ${times('first', PACKED_PANEL / 32)} (i32.sub ${get('i')} ${get('first')}))))
      (local.set $end (i32.add ${get('panels')} (i32.add ${times('j', PACKED_PANEL / 32)} ${bytes(PACKED_PANEL)})))
      ${loop(
        'b',
        `(i32.sub ${get('end')} ${bytes(PACKED_PANEL)})`,
        get('end'),
        bytes(32),
        tileStep('i32x4.add', 'i32x4.dot_i16x8_s', (r) => `offset=${4 * r} ${get('a')}`) + advance('a', bytes(32)),
      )}
      (local.set $out (i32.add ${at('total', 'j')} (i32.mul (i32.shr_u ${get('i')} (i32.const 2)) ${get('width')})))
      ${repeat(8, (t) => {
        const rowUnit = `(v128.load32_splat offset=${4 * (t >> 1)} ${at('unit', 'i')})`;
        const units = `(f32x4.mul ${rowUnit} (v128.load offset=${16 * (t & 1)} ${at('unit', 'j')}))`;
        const value = `(f32x4.mul (f32x4.convert_i32x4_s ${get(`t${t}`)}) ${units})`;
        return accumulate(get('out'), value, 16 * (t & 1)) + (t & 1 ? advance('out', get('width')) : '');
      })}`,
    )}`,
  )})`;

// Multiplies a chunk by one panel of floats, into 8 columns of `out`, whose rows are `stride` apart.
const multiply = `(func (export "multiply") ${declare('param', 'i32', 'chunk width panel out stride')}
  ${declare('local', 'i32', 'row a b w1 w2 w3')} ${TILE}
  ${repeat(3, (r) => `(local.set $w${r + 1} ${times('width', r + 1)})`)}
  ${loop(
    'row',
    get('chunk'),
    `(i32.add ${get('chunk')} ${times('width', CHUNK)})`,
    times('width', 4),
    `${clearTile} (local.set $b ${get('panel')})
    ${loop(
      'a',
      get('row'),
      at('row', 'width'),
      bytes(4),
      tileStep('f32x4.add', 'f32x4.mul', (r) => (r ? at('a', `w${r}`) : get('a'))) + advance('b', bytes(32)),
    )}
    ${repeat(
      4,
      (r) => `(v128.store ${get('out')} ${get(`t${2 * r}`)})
        (v128.store offset=16 ${get('out')} ${get(`t${2 * r + 1}`)}) ${advance('out', get('stride'))}`,
    )}`,
  )})`;

export const compileKernels = (): WebAssembly.Module =>
  new WebAssembly.Module(compile(`(module (import "js" "memory" (memory 1)) ${centre} ${pack} ${gram} ${multiply})`));
