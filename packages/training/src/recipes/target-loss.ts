import { oppositeOf } from '@beliefspace/core';
import { type Batch, type Loss, operations, type Value } from '@beliefspace/encoder';
import type { Layout, PlacedPerson, PlacedStatement, Predictor } from '@beliefspace/prediction';

// The weights of squared errors. A stray difference between two opposite beliefs meets every difference of topic in a
// person's distances, and a stray midpoint on an opinion axis meets that difference, so these two spoil d* most. Yet the
// encoder learns the axes by way of both errors, so their weights grow from zero, with the square of the run's progress.
const WEIGHTS = { anywhere: 0.2, onAxes: 1, difference: 4, midpointOnAxes: 6, votes: 0.3 };

const join = (vectors: readonly Float32Array[]): Float32Array => Float32Array.from(vectors.flatMap((v) => [...v]));

/**
 * How far beliefs lie from their targets, plus the logistic loss of the `panel`'s stances, where the log-odds of holding a
 * belief are how much nearer it is than its opposite. `targetInputs` supplies the targets and the stances.
 */
export function targetLoss({ centre, unit, axes, slope }: Layout, panel: readonly PlacedPerson[]): Loss {
  const { add, gatherRows, matmul, multiply, softplus, subtract, sum } = operations;
  return (g, vectors) => {
    const times = (x: Value, factor: number): Value => multiply(g, x, g.scalar(factor));
    const squares = (x: Value, weight: number): Value => times(sum(g, multiply(g, x, x)), weight);
    const rows = (name: string, list: readonly Float32Array[]): Value =>
      g.constant(name, join(list), [list.length, centre.length]);
    const against = (x: Value, table: Value): Value => matmul(g, x, table, { transposeB: true });
    const opposites = g.input('opposites', 'int32');
    const directions = rows('axes', axes);
    const error = subtract(g, vectors, g.input('targets', 'float32'));
    const oppositeError = gatherRows(g, error, opposites);
    const plain = add(g, squares(error, WEIGHTS.anywhere), squares(against(error, directions), WEIGHTS.onAxes));
    const late = add(
      g,
      squares(subtract(g, error, oppositeError), WEIGHTS.difference / 4),
      squares(against(add(g, error, oppositeError), directions), WEIGHTS.midpointOnAxes / 4),
    );

    // A person u is nearer to a than to b by (2 u - a - b) . (a - b) in squared distance.
    const own = subtract(g, vectors, rows('centre', [centre]));
    const other = gatherRows(g, own, opposites);
    const difference = subtract(g, own, other);
    const people = panel.map(({ vector }) => vector.map((value, i) => 2 * (value - centre[i])));
    const ones = people.map((row) => row.map(() => 1));
    const nearness = subtract(
      g,
      against(difference, rows('people', people)),
      against(multiply(g, difference, add(g, own, other)), rows('ones', ones)),
    );
    const logits = times(nearness, 1 / (4 * slope * unit ** 2));
    const misses = subtract(g, softplus(g, logits), multiply(g, logits, g.input('chances', 'float32')));
    const logistic = times(sum(g, misses), (WEIGHTS.votes * unit ** 2) / (2 * panel.length));
    return add(g, add(g, plain, logistic), multiply(g, late, g.input('lateness', 'float32', [])));
  };
}

/** For a batch in which each statement's two beliefs follow each other. `progress` is from 0 to 1. */
export function targetInputs(
  predictor: Predictor,
  panel: readonly PlacedPerson[],
  statements: readonly PlacedStatement[],
  progress: number,
): Batch['inputs'] {
  const count = 2 * statements.length;
  const targets = join(statements.flatMap(({ agree, disagree }) => [agree, disagree]));
  const chances = statements.flatMap((statement) => {
    const agreeing = Float32Array.from(panel, (person) => predictor.predict(person, statement)?.pAgree ?? 0.5);
    return [agreeing, agreeing.map((p) => 1 - p)];
  });
  return {
    targets: { shape: [count, targets.length / count], data: targets },
    chances: { shape: [count, panel.length], data: join(chances) },
    lateness: { shape: [], data: Float32Array.of(progress ** 2) },
    opposites: { shape: [count], data: Int32Array.from({ length: count }, (_, row) => oppositeOf(row)) },
  };
}
