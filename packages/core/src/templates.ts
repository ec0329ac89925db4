import { InputError } from '@beliefspace/stats';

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
