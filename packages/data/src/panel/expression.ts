import { InputError, quote } from '@beliefspace/core';
import { mean, sum } from '@beliefspace/stats';
import type { ConstantNode, FunctionNode, MathNode, OperatorNode, ParenthesisNode } from 'mathjs';

/** Each with the number of its arguments, unless it takes any. */
const OPERATIONS = new Map<string, [(values: number[]) => number, count?: number]>([
  ['add', [sum]],
  ['subtract', [([a, b]) => a - b, 2]],
  ['multiply', [([a, b]) => a * b, 2]],
  ['divide', [([a, b]) => a / b, 2]],
  ['pow', [([a, b]) => a ** b, 2]],
  ['unaryMinus', [([a]) => -a, 1]],
  ['unaryPlus', [sum, 1]],
  ['abs', [([a]) => Math.abs(a), 1]],
  ['sqrt', [([a]) => Math.sqrt(a), 1]],
  ['min', [(values) => Math.min(...values)]],
  ['max', [(values) => Math.max(...values)]],
  ['mean', [mean]],
  ['sum', [sum]],
]);

/**
 * Computes arithmetic on columns for `length` rows; a missing input or an infinite result gives NaN. `terms` are the
 * arguments of an outermost `mean` or `sum`. mathjs only parses, so an expression can reach nothing but the columns.
 */
export async function evaluateColumns(
  expression: string,
  length: number,
  column: (name: string) => Float64Array,
): Promise<{ scores: Float64Array; terms: Float64Array[] }> {
  const { parse } = await import('mathjs/number');
  const refuse = (cause: string): InputError =>
    new InputError(
      `The study's feltDissonance ${quote(expression)} ${cause}. Use columns, numbers, + - * / ^, mean, sum, min, max, ` +
        "abs and sqrt, with 'quotes' around a column name that has spaces.",
    );
  const evaluate = (node: MathNode): Float64Array => {
    if (node.type === 'ParenthesisNode') return evaluate((node as ParenthesisNode).content);
    // The parser reads the column at.ease as a property of at.
    if (node.type === 'SymbolNode' || node.type === 'AccessorNode') return column(node.toString());
    const value: unknown = node.type === 'ConstantNode' && (node as ConstantNode).value;
    if (typeof value === 'string') return column(value);
    if (typeof value === 'number') return new Float64Array(length).fill(value);
    const { fn, args } = node as FunctionNode | OperatorNode;
    const [operation, count] = OPERATIONS.get(String(fn)) ?? [];
    if (!operation) throw refuse(`holds ${quote(node.toString())}, which is not arithmetic`);
    if (args.length === 0 || args.length !== (count ?? args.length))
      throw refuse(`holds ${quote(node.toString())}, which has the wrong number of arguments`);
    const inputs = args.map(evaluate);
    return new Float64Array(length).map((_, row) => {
      const result = operation(inputs.map((input) => input[row]));
      return Number.isFinite(result) ? result : Number.NaN;
    });
  };
  let root: MathNode;
  try {
    root = parse(expression);
  } catch (error) {
    throw refuse(`cannot be read (${(error as Error).message})`);
  }
  const { fn, args } = root as FunctionNode;
  return { scores: evaluate(root), terms: ['mean', 'sum'].includes(String(fn)) ? args.map(evaluate) : [] };
}
