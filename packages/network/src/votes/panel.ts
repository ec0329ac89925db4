import {
  createPanel,
  InputError,
  type Item,
  indexRows,
  option,
  type Panel,
  rowsOf,
  type Votes,
  voteColumns,
} from '@beliefspace/core';

/** A statement needs this many votes on each side. */
const LEAST_MINORITY = 10;

/** Every pair of statements needs this many shared voters, and as many for each statement in the network. */
const LEAST_SHARED = 50;
const SHARED_PER_STATEMENT = 5;

/**
 * Takes the statements with the most votes first. It passes over one that shares too few voters with those taken, or whose
 * votes are a copy or the exact opposite of theirs.
 */
export function chooseStatements(votes: Votes, most: number): number[] {
  const { person, statement, stance } = voteColumns(votes);
  const index = indexRows(statement, votes.statements.length);
  const candidates = votes.statements.map((_, position) => ({ position, rows: rowsOf(index, position) }));
  const text = (position: number): string => votes.statements[position].text;
  candidates.sort((a, b) => b.rows.length - a.rows.length || (text(a.position) < text(b.position) ? -1 : 1));
  const chosen: { position: number; stances: Int8Array }[] = [];
  let fewest = Infinity;
  for (const { position, rows } of candidates) {
    const needed = Math.max(LEAST_SHARED, SHARED_PER_STATEMENT * (chosen.length + 1));
    if (chosen.length === most || Math.min(fewest, rows.length) < needed) break;
    const agreeing = rows.filter((row) => stance[row] > 0).length;
    if (Math.min(agreeing, rows.length - agreeing) < LEAST_MINORITY) continue;
    const shared = chosen.map(({ stances }) => rows.reduce((count, row) => count + Math.abs(stances[person[row]]), 0));
    const balance = chosen.map(({ stances }) =>
      rows.reduce((total, row) => total + stance[row] * stances[person[row]], 0),
    );
    if (shared.some((count, k) => count < needed || count === Math.abs(balance[k]))) continue;
    const stances = new Int8Array(votes.people.length);
    for (const row of rows) stances[person[row]] = stance[row];
    chosen.push({ position, stances });
    fewest = Math.min(fewest, ...shared);
  }
  if (chosen.length >= 2) return chosen.map(({ position }) => position);
  throw new InputError(
    `No two statements have ${LEAST_SHARED} shared voters and ${LEAST_MINORITY} votes on each side, which a network takes. ` +
      'Collect more votes or, if this is a survey, give it a ',
    option('study'),
    '.',
  );
}

/** A one-wave panel of the votes on these statements: 1 for agree, -1 for disagree, and a gap for a pass or no vote. */
export function votesPanel(votes: Votes, statements: readonly number[]): Panel {
  const { person, statement, stance } = voteColumns(votes);
  const columns = new Map(statements.map((position, item) => [position, item]));
  const rows = new Map<number, number>();
  for (let vote = 0; vote < stance.length; vote++) {
    if (columns.has(statement[vote]) && !rows.has(person[vote])) rows.set(person[vote], rows.size);
  }
  const answers = new Float64Array(rows.size * statements.length).fill(Number.NaN);
  for (let vote = 0; vote < stance.length; vote++) {
    const item = columns.get(statement[vote]);
    if (item !== undefined) answers[(rows.get(person[vote]) ?? 0) * statements.length + item] = stance[vote];
  }
  const items = statements.map(
    (position): Item => ({
      name: votes.statements[position].text,
      range: [-1, 1],
      reversed: false,
      kind: null,
      levels: 2,
    }),
  );
  return createPanel(
    { people: Array.from(rows.keys(), (position) => votes.people[position]), waves: ['1'], items },
    answers,
  );
}
