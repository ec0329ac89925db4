import { InputError } from './input-error.js';
import { type Vectors, vectorAt } from './vectors.js';
import { type Votes, voteColumns } from './votes.js';

// A belief is a stance on a statement. Statement s has belief 2s (agree) and belief 2s + 1 (disagree).

export function beliefOf(statement: number, stance: number): number {
  return 2 * statement + (stance > 0 ? 0 : 1);
}

export function statementOf(belief: number): number {
  return belief >> 1;
}

export function stanceOf(belief: number): 1 | -1 {
  return belief & 1 ? -1 : 1;
}

export function oppositeOf(belief: number): number {
  return belief ^ 1;
}

/** The vectors of the two beliefs about one statement. */
export interface BeliefPair {
  agree: Float32Array;
  disagree: Float32Array;
}

export function beliefPair(beliefs: Vectors, statement: number): BeliefPair {
  return { agree: vectorAt(beliefs, beliefOf(statement, 1)), disagree: vectorAt(beliefs, beliefOf(statement, -1)) };
}

/** The belief that each vote states. */
export function votedBeliefs(votes: Votes): Int32Array {
  const { statement, stance } = voteColumns(votes);
  return statement.map((index, row) => beliefOf(index, stance[row]));
}

/** The wording of the two beliefs about a statement, in which `{}` stands for the statement. */
export interface Template {
  agree: string;
  disagree: string;
}

/** Ready-made wordings. `paper` is that of Lee et al. (2024). */
export const templates = {
  paper: { agree: 'I agree with the following: {}', disagree: 'I disagree with the following: {}' },
  short: { agree: 'Agree: {}', disagree: 'Disagree: {}' },
  truth: { agree: 'It is true that {}', disagree: 'It is false that {}' },
  support: { agree: 'I support this: {}', disagree: 'I oppose this: {}' },
} satisfies Record<string, Template>;

/** Reads the name of a ready-made template, or two wordings joined by `|`, such as `Yes: {}|No: {}`. */
export function parseTemplate(text: string): Template {
  if (Object.hasOwn(templates, text)) return templates[text as keyof typeof templates];
  const parts = text.split('|');
  const [agree, disagree] = parts;
  // An encoder cuts a long text at its end, so the stance must show before the statement.
  const openings = new Set(parts.map((part) => part.split('{}')[0].trim().toLowerCase()));
  if (parts.length === 2 && openings.size === 2 && parts.every((part) => part.includes('{}')))
    return { agree, disagree };
  throw new InputError(
    `"${text}" is not a template. Name one of ${Object.keys(templates).join(', ')}, ` +
      'or give two wordings that differ before the statement, such as "Yes: {}|No: {}".',
  );
}

/** The texts of all beliefs about these statements, in the order of `beliefOf`. */
export function beliefTexts(statements: readonly string[], template: Template = templates.paper): string[] {
  return statements.flatMap((text) => [template.agree, template.disagree].map((part) => part.split('{}').join(text)));
}
