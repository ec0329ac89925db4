import { compile } from 'watr';
import { accumulate, advance, at, bytes, clearTile, declare, get, loop, repeat, TILE, tileStep, times } from './wat.js';

// WebAssembly SIMD for the loops over every number of every vector. Arguments are byte addresses or byte lengths.
// A chunk is CHUNK rows of floats. A panel is PANEL columns of a matrix, stored 32 bytes a step.

export const CHUNK = 256;
export const PANEL = 8;
const PACKED_PANEL = (CHUNK / 2) * 32;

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

// Adds a chunk's X'X to the tiles of `total` on and above the diagonal, for the columns `from` up to `to` and their
// partners. `fill` computes the tile at $i and $j.
const gram = (name: string, fill: string, value: (tile: number) => string): string => `
  (func (export "${name}") ${declare('param', 'i32', 'source width total from to unit')}
  ${declare('local', 'i32', 'i j a b first end out')} ${TILE}
  ${loop(
    'i',
    get('from'),
    get('to'),
    bytes(16),
    `(local.set $first (i32.and ${get('i')} (i32.const -32)))
    ${loop(
      'j',
      get('first'),
      get('width'),
      bytes(32),
      `${clearTile} ${fill}
      (local.set $out (i32.add ${at('total', 'j')} (i32.mul (i32.shr_u ${get('i')} (i32.const 2)) ${get('width')})))
      ${repeat(8, (t) => accumulate(get('out'), value(t), 16 * (t & 1)) + (t & 1 ? advance('out', get('width')) : ''))}`,
    )}`,
  )})`;

const adjacent = (row: number): string => `offset=${4 * row} ${get('a')}`;

const gramOfFloats = gram(
  'gramOfFloats',
  `(local.set $a ${at('source', 'i')}) (local.set $end (i32.add ${get('source')} ${times('width', CHUNK)}))
  ${loop('b', at('source', 'j'), get('end'), get('width'), tileStep('f32x4.add', 'f32x4.mul', adjacent) + advance('a', get('width')))}`,
  (tile) => get(`t${tile}`),
);

// From packed panels, scaled back by each column's `unit`.
const gramOfIntegers = gram(
  'gramOfIntegers',
  `(local.set $a (i32.add ${get('source')}
    (i32.add ${times('first', PACKED_PANEL / 32)} (i32.sub ${get('i')} ${get('first')}))))
  (local.set $end (i32.add ${get('source')} (i32.add ${times('j', PACKED_PANEL / 32)} ${bytes(PACKED_PANEL)})))
  ${loop(
    'b',
    `(i32.sub ${get('end')} ${bytes(PACKED_PANEL)})`,
    get('end'),
    bytes(32),
    tileStep('i32x4.add', 'i32x4.dot_i16x8_s', adjacent) + advance('a', bytes(32)),
  )}`,
  (tile) => `(f32x4.mul (f32x4.convert_i32x4_s ${get(`t${tile}`)}) (f32x4.mul
    (v128.load32_splat offset=${4 * (tile >> 1)} ${at('unit', 'i')})
    (v128.load offset=${16 * (tile & 1)} ${at('unit', 'j')})))`,
);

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

const KERNELS = [centre, pack, gramOfFloats, gramOfIntegers, multiply].join('\n');

export const compileKernels = (): WebAssembly.Module =>
  new WebAssembly.Module(
    Uint8Array.from(compile(`(module (import "js" "memory" (memory 1 65536 shared)) ${KERNELS})`)),
  );
