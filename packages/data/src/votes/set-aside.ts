import { InputError, option, quote } from '@beliefspace/core';
import { matchesWildcard } from '../wildcard.js';
import type { RawStatement } from './ballots.js';
import { statementIdentity } from './identity.js';
import type { ReadVotesOptions } from './options.js';

/** The positions of the statements that each name matches, by their id or else by their text. */
function findStatements(statements: readonly RawStatement[], names: readonly string[] = []): number[][] {
  const identities = names.length > 0 ? statements.map(({ text }) => statementIdentity(text)) : [];
  return names.map((name) => {
    const byId = statements.findIndex(({ id }) => id === name.trim());
    const pattern = statementIdentity(name);
    return byId >= 0 ? [byId] : identities.flatMap((text, index) => (matchesWildcard(text, pattern) ? [index] : []));
  });
}

/** The positions of the statements that the platform or the user calls no beliefs. */
export function statementsSetAside(
  statements: readonly RawStatement[],
  options: ReadVotesOptions,
): Record<'meta' | 'ignored', number[]> {
  const marked = statements.flatMap(({ isMeta }, index) => (isMeta ? [index] : []));
  return {
    meta: [...marked, ...findStatements(statements, options.metaStatements).flat()],
    ignored: findStatements(statements, options.ignoreStatements).flat(),
  };
}

/** A name that matches nothing is probably mistyped. */
export function assertStatementsExist(
  path: string,
  statements: readonly RawStatement[],
  options: ReadVotesOptions,
): void {
  for (const key of ['metaStatements', 'ignoreStatements'] as const) {
    const lacking = options[key]?.[findStatements(statements, options[key]).findIndex((found) => found.length === 0)];
    if (lacking === undefined) continue;
    throw new InputError(
      `${path} has no statement ${quote(lacking)}. Give `,
      option(key),
      " a statement's whole text, a part of it between two *, or its comment-id.",
    );
  }
}
