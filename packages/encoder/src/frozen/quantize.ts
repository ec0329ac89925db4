import { ELEMENT_TYPES, type Graph, type Value } from '../graph/graph.js';

/** AVX2 adds two products of bytes in 16 bits, which hold 2 x 255 x 64 and not much more. */
const LARGEST_WEIGHT = 64;

/**
 * x W' + b in 8-bit integers. Each row of W and each token has a scale of its own, so a text's vector does not depend on
 * its batch. The runtime works out the integer weights once, as it loads the graph.
 */
export function quantizedLinear(g: Graph, x: Value, weight: Value, bias: Value): Value {
  // The larger of max and -min needs no copy of the matrix, as absolute values would.
  const scaleOf = (rows: Value, largest: number): Value => {
    const [most, least] = ['ReduceMax', 'ReduceMin'].map((op) => g.op(op, [rows], { axes: [1], keepdims: 0 }));
    return g.op('Div', [g.op('Max', [most, g.op('Neg', [least]), g.scalar(1e-20)]), g.scalar(largest)]);
  };
  const byte = (value: number, type: 'int8' | 'uint8'): Value =>
    g.op('Cast', [g.scalar(value)], { to: ELEMENT_TYPES[type] });
  const rounded = (rows: Value, scale: Value, zero: Value): Value =>
    g.op('QuantizeLinear', [rows, scale, g.op('Expand', [zero, g.op('Shape', [scale])])], { axis: 0 });
  const [xScale, weightScale, middle] = [scaleOf(x, 127), scaleOf(weight, LARGEST_WEIGHT), byte(128, 'uint8')];
  const integers = g.op('Transpose', [rounded(weight, weightScale, byte(0, 'int8'))]);
  const product = g.op('MatMulInteger', [rounded(x, xScale, middle), integers, middle]);
  const scaled = g.op('Mul', [g.op('Cast', [product], { to: ELEMENT_TYPES.float32 }), weightScale]);
  return g.op('Add', [g.op('Mul', [scaled, g.op('Unsqueeze', [xScale, g.integers(1)])]), bias]);
}
