import type { Vectors } from '@beliefspace/core';
import { Graph, type Value } from '../graph/graph.js';
import { gelu } from '../graph/layers.js';
import type { Weight } from '../model/weights.js';
import { createSession, toTensors } from './session.js';
import { unitRows } from './transformer.js';

const ACTIVATIONS = {
  identity: (_: Graph, x: Value) => x,
  tanh: (g: Graph, x: Value) => g.op('Tanh', [x]),
  relu: (g: Graph, x: Value) => g.op('Relu', [x]),
  sigmoid: (g: Graph, x: Value) => g.op('Sigmoid', [x]),
  gelu,
};

export const isActivation = (name: string): name is Dense['activation'] => Object.hasOwn(ACTIVATIONS, name);

/** activation(x W' + b) */
export interface Dense {
  weight: Weight;
  bias?: Weight;
  activation: keyof typeof ACTIVATIONS;
}

/** A layer, scaling to length one, or keeping only the first dimensions. */
export type Step = Dense | 'normalize' | { keep: number };

interface Head {
  apply(pooled: Vectors): Promise<Vectors>;
  dispose(): Promise<void>;
}

/** The layers that follow pooling. They see one row a text, which is too little work for a GPU or a second thread. */
export async function createHead(steps: readonly Step[]): Promise<Head> {
  const g = new Graph();
  const last = steps.reduce(
    (x, step, index) => {
      if (step === 'normalize') return unitRows(g, x);
      if ('keep' in step) return g.op('Slice', [x, g.integers(0), g.integers(step.keep), g.integers(1)]);
      const parts = [step.weight, step.bias].flatMap((part, i) => (part ? g.borrow(`dense${index}.${i}`, part) : []));
      return ACTIVATIONS[step.activation](g, g.op('Gemm', [x, ...parts], { transB: 1 }));
    },
    g.input('pooled', 'float32'),
  );
  g.output('vectors', last);
  const session = await createSession(g, { threads: 1 });
  return {
    dispose: () => session.release(),
    async apply({ count, dimensions, values }) {
      const { vectors } = await session.run(toTensors([['pooled', { shape: [count, dimensions], data: values }]]));
      return { count, dimensions: vectors.dims[1], values: vectors.data as Float32Array };
    },
  };
}
