import { ELEMENT_TYPES, type Graph, type Value } from './graph.js';

// Differentiable operations. An operand that needs a gradient must have the result's shape; others may broadcast.

const unchanged = (gradient: Value): Value => gradient;

export function add(g: Graph, a: Value, b: Value): Value {
  return g.differentiable(g.op('Add', [a, b]), [a, unchanged], [b, unchanged]);
}

export function subtract(g: Graph, a: Value, b: Value): Value {
  return g.differentiable(g.op('Sub', [a, b]), [a, unchanged], [b, (d) => g.op('Neg', [d])]);
}

export function multiply(g: Graph, a: Value, b: Value): Value {
  return g.differentiable(g.op('Mul', [a, b]), [a, (d) => g.op('Mul', [d, b])], [b, (d) => g.op('Mul', [d, a])]);
}

export function sqrt(g: Graph, x: Value): Value {
  const y = g.op('Sqrt', [x]);
  return g.differentiable(y, [x, (d) => g.op('Div', [d, g.op('Add', [y, y])])]);
}

export function relu(g: Graph, x: Value): Value {
  const positive = (): Value => g.op('Cast', [g.op('Greater', [x, g.scalar(0)])], { to: ELEMENT_TYPES.float32 });
  return g.differentiable(g.op('Relu', [x]), [x, (d) => g.op('Mul', [d, positive()])]);
}

/** ln(1 + exp(x)). */
export function softplus(g: Graph, x: Value): Value {
  return g.differentiable(g.op('Softplus', [x]), [x, (d) => g.op('Mul', [d, g.op('Sigmoid', [x])])]);
}

/** Sums over `axes`, which stay with size one; or, given none, over everything into a scalar. */
export function sum(g: Graph, x: Value, ...axes: number[]): Value {
  const y = axes.length > 0 ? g.op('ReduceSum', [x, g.integers(...axes)]) : g.op('ReduceSum', [x], { keepdims: 0 });
  return g.differentiable(y, [x, (d) => g.op('Expand', [d, g.op('Shape', [x])])]);
}

export function transpose(g: Graph, x: Value, perm: number[]): Value {
  const inverse = perm.map((_, axis) => perm.indexOf(axis));
  return g.differentiable(g.op('Transpose', [x], { perm }), [x, (d) => g.op('Transpose', [d], { perm: inverse })]);
}

/** The rows of the matrix `table` at `indices`, which may have any shape and may repeat. */
export function gatherRows(g: Graph, table: Value, indices: Value): Value {
  return g.differentiable(g.op('Gather', [table, indices]), [
    table,
    (d) => {
      const updates = g.op('Flatten', [d], { axis: -1 });
      const targets = g.op('Expand', [g.op('Reshape', [indices, g.integers(-1, 1)]), g.op('Shape', [updates])]);
      const zeros = g.op('ConstantOfShape', [g.op('Shape', [table])]);
      return g.op('ScatterElements', [zeros, targets, updates], { reduction: 'add' });
    },
  ]);
}

/** The product a b, or a b' with `transposeB`, of matrices or of equal stacks of them with `rank` axes in all. */
export function matmul(g: Graph, a: Value, b: Value, { rank = 2, transposeB = false } = {}): Value {
  // ONNX Runtime folds these transpositions into the products.
  const perm = [...Array(rank - 2).keys(), rank - 1, rank - 2];
  const flip = (x: Value): Value => g.op('Transpose', [x], { perm });
  return g.differentiable(
    g.op('MatMul', [a, transposeB ? flip(b) : b]),
    [a, (d) => g.op('MatMul', [d, transposeB ? b : flip(b)])],
    [b, (d) => g.op('MatMul', transposeB ? [flip(d), a] : [flip(a), d])],
  );
}
