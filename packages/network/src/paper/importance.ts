import { isInputError, type Panel } from '@beliefspace/core';
import { correlationTest, sum } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { type Estimate, fitPaper } from '../analysis/estimate.js';
import type { LeaveOut } from '../result/analysis.js';
import type { ImportanceCheck } from '../result/paper.js';

const ANALYSIS = 'Centrality and importance';

function withColumn(answers: Answers, column: Float64Array): Answers {
  const size = answers.size + 1;
  const values = new Float64Array(column.length * size);
  column.forEach((answer, row) => {
    values.set(answers.values.subarray(row * answers.size, (row + 1) * answers.size), row * size);
    values[row * size + answers.size] = answer;
  });
  return { ...answers, size, values };
}

/** One wave's gaps are allowed for only in its specifications. */
async function sparseCouplings({ glasso, sparse, specifications }: Estimate, byGlasso: boolean): Promise<Float64Array> {
  if (!glasso) return sparse.couplings;
  return byGlasso ? glasso.couplings : Float64Array.from((await specifications())[1].couplings[0].flat());
}

/** Compares rated importance with centrality, in a network that includes the target belief. */
export async function checkImportance(
  panel: Panel,
  answers: Answers,
  estimate: Estimate,
  { alpha, glasso }: { alpha: number; glasso: boolean },
  omit: LeaveOut,
): Promise<ImportanceCheck | null> {
  const { target, waves } = panel;
  const rated = panel.items.flatMap(({ name, importance }, item) =>
    importance === undefined || name === target?.name ? [] : [{ item, importance }],
  );
  if (!target || rated.length === 0) return omit(ANALYSIS, 'It takes a "target", and an "importance" for the items.');
  const names = [...panel.items.map(({ name }) => name), ...(target.answers ? [target.name] : [])];
  let couplings: Float64Array;
  try {
    const fitted = target.answers
      ? fitPaper(withColumn(answers, target.answers), { items: names, waves }, alpha)
      : estimate;
    couplings = await sparseCouplings(fitted, glasso);
  } catch (error) {
    if (!isInputError(error)) throw error;
    return omit(ANALYSIS, `The network cannot be fitted with the target among its items. ${error.message}`);
  }
  const items = rated.map(({ item, importance }) => {
    const row = couplings.subarray(item * names.length, (item + 1) * names.length);
    return { item, importance, strength: sum(row.map(Math.abs)), couplingToTarget: row[names.indexOf(target.name)] };
  });
  const importance = items.map((item) => item.importance);
  return {
    target: target.name,
    items,
    strength: correlationTest(
      items.map(({ strength }) => strength),
      importance,
    ),
    couplingToTarget: correlationTest(
      items.map(({ couplingToTarget }) => Math.abs(couplingToTarget)),
      importance,
    ),
  };
}
