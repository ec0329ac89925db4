import { Tensor } from 'onnxruntime-common';
import type { Graph, Value } from '../graph/graph.js';

// AdamW (Loshchilov and Hutter 2019) as PyTorch computes it. The running sums M and V leave out the factors
// 1 - beta, which join the bias corrections in two scalars: that saves three passes over the weights.

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;
const WEIGHT_DECAY = 0.01;
const CLIP_NORM = 1;

/** The names under which a parameter's running sums enter the graph. */
export const momentNames = (parameter: string): string[] => [`${parameter}:m`, `${parameter}:v`];

/** The output that holds an input's value after the step. */
export const nextName = (name: string): string => `next:${name}`;

/** Adds one step on `loss`, with the gradient clipped to norm 1. Only matrices decay, not biases or gains. */
export function addAdamW(
  g: Graph,
  loss: Value,
  parameters: ReadonlyMap<string, readonly number[]>,
  onGpu: boolean,
): void {
  const [stepSize, epsilon, decay] = ['stepSize', 'epsilon', 'decay'].map((name) => g.input(name, 'float32', []));
  const gradients = g.gradients(loss, [...parameters.keys()]);
  const squares = gradients.map((gradient) => {
    // One long product is the fastest sum on a CPU. A GPU would leave it to a few threads, so there it goes by rows.
    if (onGpu) return g.op('ReduceSum', [g.op('ReduceSumSquare', [gradient], { axes: [-1] })], { keepdims: 0 });
    const row = g.op('Reshape', [gradient, g.integers(1, -1)]);
    return g.op('Gemm', [row, row], { transB: 1 });
  });
  // WebGPU has no Sum, which would fetch each term from the device.
  const total = squares.reduce((sum, square) => g.op('Add', [sum, square]));
  const norm = g.op('Add', [g.op('Sqrt', [g.op('Squeeze', [total])]), g.scalar(1e-6)]);
  const clip = g.op('Min', [g.scalar(1), g.op('Div', [g.scalar(CLIP_NORM), norm])]);

  [...parameters].forEach(([name, shape], index) => {
    const [m, v] = momentNames(name).map((moment) => g.input(moment, 'float32', shape));
    const gradient = g.op('Mul', [gradients[index], clip]);
    const nextM = g.op('Add', [g.op('Mul', [m, g.scalar(BETA_1)]), gradient]);
    const nextV = g.op('Add', [g.op('Mul', [v, g.scalar(BETA_2)]), g.op('Mul', [gradient, gradient])]);
    const direction = g.op('Div', [nextM, g.op('Add', [g.op('Sqrt', [nextV]), epsilon])]);
    const decayed = shape.length > 1 ? g.op('Mul', [name, decay]) : name;
    g.output(nextName(name), g.op('Sub', [decayed, g.op('Mul', [direction, stepSize])]));
    g.output(nextName(m), nextM);
    g.output(nextName(v), nextV);
  });
}

/** The scalar inputs of step number `step`, counted from 1. */
export function adamWFeeds(step: number, learningRate: number): Record<string, Tensor> {
  const scaleM = (1 - BETA_1) / (1 - BETA_1 ** step);
  const scaleV = Math.sqrt((1 - BETA_2) / (1 - BETA_2 ** step));
  const scalar = (value: number): Tensor => new Tensor('float32', [value], []);
  return {
    stepSize: scalar((learningRate * scaleM) / scaleV),
    epsilon: scalar(EPSILON / scaleV),
    decay: scalar(1 - learningRate * WEIGHT_DECAY),
  };
}
