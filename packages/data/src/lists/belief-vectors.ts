import { beliefOf, createVectors, InputError, quote, type Statement, type Vectors, vectorAt } from '@beliefspace/core';
import { parseVector } from '../table/cells.js';
import { findColumn, labelOf, requireColumn } from '../table/columns.js';
import { withTable } from '../table/open-table.js';
import type { FileOptions } from '../table/table.js';
import { COLUMN_NAMES } from '../votes/column-names.js';
import { statementIdentity } from '../votes/identity.js';
import { Spelling } from '../votes/spelling.js';

const VECTOR = ['vector', 'embedding', 'embeddings'];
const LAYOUT = 'Give two rows for each statement, with the columns statement, stance (agree or disagree) and vector.';

/**
 * Ready-made vectors of both beliefs about each of these statements, in the order of `beliefOf`. The table has the
 * columns `statement` (the text, or else `comment-id`), `stance` and `vector`. Rows on other statements are passed over.
 */
export function readBeliefVectors(
  path: string,
  statements: readonly Statement[],
  options: FileOptions = {},
): Promise<Vectors> {
  const expect = [COLUMN_NAMES.statement, COLUMN_NAMES.vote, VECTOR];
  return withTable(path, { ...options, expect }, async (table) => {
    const [statement, stance, vector] = expect.map((names) => requireColumn(table, names, LAYOUT));
    const isById = statement === findColumn(table, ['comment id']);
    const byIdentity = new Map(statements.map(({ id, text }, index) => [isById ? id : statementIdentity(text), index]));
    const spelling = new Spelling({ pass: [], disagree: ['disagree', 'con', 'no', 'false', '-1', '0'] });
    const { read } = spelling.reader(table.columns[stance]);
    const sources: string[] = [];
    let vectors: Vectors | undefined;
    for await (const { cells, numbers } of table.rows) {
      for (const [index, row] of cells.entries()) {
        const text = labelOf(table.columns[statement], row[statement]).normalize();
        const position = byIdentity.get(isById ? text : statementIdentity(text));
        if (position === undefined) continue;
        const fail = (fault: string): InputError => new InputError(`${path}, row ${numbers[index]}: ${fault}`);
        const side = read(row[stance]);
        if (side !== 1 && side !== -1) throw fail(`${quote(row[stance])} is not a stance. ${LAYOUT}`);
        const values = parseVector(row[vector]);
        if (values.length === 0 || !values.every(Number.isFinite))
          throw fail('the vector is not a list of finite numbers. Correct it.');
        vectors ??= createVectors(2 * statements.length, values.length);
        if (values.length !== vectors.dimensions) {
          throw fail(
            `the vector has ${values.length} numbers, and earlier ones have ${vectors.dimensions}. Use one encoder.`,
          );
        }
        const belief = beliefOf(position, side);
        // Of a statement's several spellings, the one that the votes kept counts, or else the first in the alphabet.
        const precedence = text === statements[position].text ? '' : text;
        if (precedence > sources[belief]) continue;
        const target = vectorAt(vectors, belief);
        if (
          precedence === sources[belief] &&
          target.some((value, i) => Math.abs(value - values[i]) > 1e-3 * (1 + Math.abs(value)))
        ) {
          throw fail(`${quote(text)} has another vector for this stance in an earlier row. Keep one.`);
        }
        sources[belief] = precedence;
        target.set(values);
      }
    }
    const lacking = statements.filter((_, index) =>
      [1, -1].some((side) => sources[beliefOf(index, side)] === undefined),
    );
    if (vectors && lacking.length === 0) return vectors;
    throw new InputError(
      `${path} lacks a vector for ${lacking.length} statements, such as ${quote(lacking[0]?.text ?? '')}. ${LAYOUT}`,
    );
  });
}
