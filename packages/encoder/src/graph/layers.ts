import type { Graph, Value } from './graph.js';

// The layers of a transformer with their derivatives. Unless it says otherwise, each takes a matrix of one row a token.

function sumRows(g: Graph, x: Value): Value {
  return g.op('ReduceSum', [x, g.integers(0)], { keepdims: 0 });
}

/** x W' + b, with W laid out as in PyTorch. */
export function linear(g: Graph, x: Value, weight: Value, bias: Value): Value {
  return g.differentiable(
    g.op('Gemm', [x, weight, bias], { transB: 1 }),
    [x, (d) => g.op('Gemm', [d, weight])],
    [weight, (d) => g.op('Gemm', [d, x], { transA: 1 })],
    [bias, (d) => sumRows(g, d)],
  );
}

/** z = (x - mean) / sd, then z gain + bias. With e = d gain, the gradient by x is (e - mean(e) - z mean(e z)) / sd. */
export function layerNorm(g: Graph, x: Value, gain: Value, bias: Value, epsilon: number): Value {
  const [y, mean, inverseSd] = g.multiple('LayerNormalization', 3, [x, gain, bias], { epsilon: { float: epsilon } });
  let standardised: Value | undefined;
  const z = (): Value => (standardised ??= g.op('Mul', [g.op('Sub', [x, mean]), inverseSd]));
  const rowMean = (value: Value): Value => g.op('ReduceMean', [value], { axes: [1] });
  const byInput = (d: Value): Value => {
    const e = g.op('Mul', [d, gain]);
    const along = g.op('Mul', [z(), rowMean(g.op('Mul', [e, z()]))]);
    return g.op('Mul', [g.op('Sub', [g.op('Sub', [e, rowMean(e)]), along]), inverseSd]);
  };
  return g.differentiable(
    y,
    [x, byInput],
    [gain, (d) => sumRows(g, g.op('Mul', [d, z()]))],
    [bias, (d) => sumRows(g, d)],
  );
}

/** x Phi(x), whose derivative is Phi(x) + x phi(x). For inference, ONNX Runtime fuses this very pattern. */
export function gelu(g: Graph, x: Value): Value {
  const twiceCdf = g.op('Add', [g.op('Erf', [g.op('Div', [x, g.scalar(Math.SQRT2)])]), g.scalar(1)]);
  const y = g.op('Mul', [g.op('Mul', [x, twiceCdf]), g.scalar(0.5)]);
  const byInput = (d: Value): Value => {
    const bell = g.op('Exp', [g.op('Mul', [g.op('Mul', [x, x]), g.scalar(-0.5)])]);
    const slope = g.op('Mul', [g.op('Mul', [x, bell]), g.scalar(1 / Math.sqrt(2 * Math.PI))]);
    return g.op('Mul', [d, g.op('Add', [g.op('Mul', [twiceCdf, g.scalar(0.5)]), slope])]);
  };
  return g.differentiable(y, [x, byInput]);
}

/** Over the last axis of any tensor. */
export function softmax(g: Graph, x: Value): Value {
  const y = g.op('Softmax', [x]);
  const byInput = (d: Value): Value =>
    g.op('Mul', [y, g.op('Sub', [d, g.op('ReduceSum', [g.op('Mul', [d, y]), g.integers(-1)])])]);
  return g.differentiable(y, [x, byInput]);
}

/** Adds `shared`, which lacks the first axis of `stack`, to each of its members. */
export function addToEach(g: Graph, stack: Value, shared: Value): Value {
  return g.differentiable(g.op('Add', [stack, shared]), [stack, (d) => d], [shared, (d) => sumRows(g, d)]);
}
