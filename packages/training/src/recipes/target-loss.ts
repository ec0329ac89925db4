import { oppositeOf, type Vectors } from '@beliefspace/core';
import { type Batch, type Loss, operations, type Value } from '@beliefspace/encoder';

// The weights of squared errors. A stray arm meets every difference of topic in a person's distances, and a stray
// midpoint on an opinion axis meets the arm, so these two spoil d* most. Yet the encoder learns the arms by way of
// both errors, so their weights grow from zero, with the square of the run's progress.
const WEIGHTS = { anywhere: 0.2, onAxes: 1, arm: 4, midpointOnAxes: 6 };

/** How far beliefs lie from their targets, which `targetInputs` supplies. `axes` are the opinion axes. */
export function targetLoss(axes: Vectors): Loss {
  const { add, gatherRows, matmul, multiply, subtract, sum } = operations;
  return (g, vectors) => {
    const squares = (x: Value, weight: number): Value => multiply(g, sum(g, multiply(g, x, x)), g.scalar(weight));
    const directions = g.constant('axes', axes.values, [axes.count, axes.dimensions]);
    const onAxes = (x: Value): Value => matmul(g, x, directions, { transposeB: true });
    const error = subtract(g, vectors, g.input('targets', 'float32'));
    const opposite = gatherRows(g, error, g.input('opposites', 'int32'));
    // Half the difference of two opposite beliefs is their arm, and half their sum is their midpoint.
    const finish = add(
      g,
      squares(subtract(g, error, opposite), WEIGHTS.arm / 4),
      squares(onAxes(add(g, error, opposite)), WEIGHTS.midpointOnAxes / 4),
    );
    const plain = add(g, squares(error, WEIGHTS.anywhere), squares(onAxes(error), WEIGHTS.onAxes));
    return add(g, plain, multiply(g, finish, g.input('finishing', 'float32', [])));
  };
}

/** The targets of a batch in which each statement's two beliefs follow each other. `progress` is from 0 to 1. */
export function targetInputs({ count, dimensions, values }: Vectors, progress: number): Batch['inputs'] {
  return {
    targets: { shape: [count, dimensions], data: values },
    finishing: { shape: [], data: Float32Array.of(progress ** 2) },
    opposites: { shape: [count], data: Int32Array.from({ length: count }, (_, row) => oppositeOf(row)) },
  };
}
