import { InputError } from '@beliefspace/core';
import type { Value } from '../graph/graph.js';
import { add, gatherRows, multiply, relu, sqrt, subtract, sum } from '../graph/operations.js';
import type { Batch, Loss } from './trainer.js';

/** The mean of max(|a - p| - |a - n| + margin, 0) over a batch's triplets, which `tripletInputs` supplies. */
export function tripletLoss(margin: number): Loss {
  return (g, vectors) => {
    const [anchor, positive, negative] = ['anchor', 'positive', 'negative'].map((name) =>
      gatherRows(g, vectors, g.input(name, 'int32')),
    );
    const distanceTo = (other: Value): Value => {
      // As in PyTorch, the offset keeps the gradient finite where two vectors are equal.
      const gap = add(g, subtract(g, anchor, other), g.scalar(1e-6));
      return sqrt(g, sum(g, multiply(g, gap, gap), 1));
    };
    const losses = relu(g, add(g, subtract(g, distanceTo(positive), distanceTo(negative)), g.scalar(margin)));
    return multiply(g, sum(g, losses), g.input('share', 'float32', []));
  };
}

/** Triplets as three columns of rows in the batch. */
export function tripletInputs(triplets: Record<'anchor' | 'positive' | 'negative', Int32Array>): Batch['inputs'] {
  const shape = [triplets.anchor.length];
  if (triplets.positive.length !== shape[0] || triplets.negative.length !== shape[0]) {
    throw new InputError('Give as many positives and negatives as anchors.');
  }
  return {
    anchor: { shape, data: triplets.anchor },
    positive: { shape, data: triplets.positive },
    negative: { shape, data: triplets.negative },
    share: { shape: [], data: Float32Array.of(1 / shape[0]) },
  };
}
