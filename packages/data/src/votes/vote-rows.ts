import { type CodedRows, codeRows } from '../table/coded-rows.js';
import { blankCell } from '../table/columns.js';
import type { TableStream } from '../table/table.js';
import type { Ballots } from './ballots.js';
import { type ColumnReader, unknownVote } from './spelling.js';
import { timeReader } from './times.js';

/** Stands for a statement whose votes are left out. */
export const REJECTED = -1;
const UNKNOWN = -2;

/** How to read a table with one row per vote. Each function is called about once for a distinct cell. */
export interface VoteRoles {
  /** Positions of columns, -1 for none. */
  columns: Record<'person' | 'statement' | 'vote' | 'time', number>;
  spelling: ColumnReader;
  personOf(cell: string): number;
  /** Undefined for a blank cell. */
  statementOf(cell: string, row: number): number | undefined;
  /** Further columns that say something about the statement. */
  details?: { column: number; note(statement: number, cell: string): void }[];
}

/** Makes room for an entry per code. The array is made anew only when it must double. */
function roomFor(known: Int32Array, { length }: readonly string[]): Int32Array {
  if (length <= known.length) return known;
  const larger = new Int32Array(2 * length).fill(UNKNOWN);
  larger.set(known);
  return larger;
}

/** Adds each row's vote to the ballots. */
export async function castRows(table: TableStream, ballots: Ballots, roles: VoteRoles): Promise<void> {
  const { columns: at, spelling, details = [] } = roles;
  const timeOf = timeReader(table, at.time, ballots);
  const wanted = [at.person, at.statement, at.vote, ...details.map(({ column }) => column)];
  const readings: ReturnType<ColumnReader['read']>[] = [];
  const noted = details.map((): number[] => []);
  let [people, statements]: Int32Array[] = [new Int32Array(), new Int32Array()];
  const cast = ({ count, numbers, codes, texts, uncoded }: CodedRows): void => {
    const [person, statement, vote] = codes;
    people = roomFor(people, texts[0]);
    statements = roomFor(statements, texts[1]);
    while (readings.length < texts[2].length) readings.push(spelling.read(texts[2][readings.length]));
    for (let row = 0; row < count; row++) {
      const stance = readings[vote[row]];
      if (typeof stance === 'string') {
        if (stance === 'unknown')
          throw unknownVote(table.path, numbers[row], table.columns[at.vote], texts[2][vote[row]]);
        ballots.blanks++;
        continue;
      }
      if (statements[statement[row]] === UNKNOWN) {
        const found = roles.statementOf(texts[1][statement[row]], numbers[row]);
        if (found === undefined) throw blankCell(table, numbers[row], table.columns[at.statement]);
        statements[statement[row]] = found;
      }
      if (people[person[row]] === UNKNOWN) {
        if (!texts[0][person[row]]) throw blankCell(table, numbers[row], table.columns[at.person]);
        people[person[row]] = roles.personOf(texts[0][person[row]]);
      }
      const index = statements[statement[row]];
      if (index === REJECTED) {
        ballots.rejected++;
        continue;
      }
      for (let detail = 0; detail < details.length; detail++) {
        const code = codes[3 + detail][row];
        if (noted[detail][index] !== code) details[detail].note(index, texts[3 + detail][code]);
        noted[detail][index] = code;
      }
      ballots.add(people[person[row]], index, stance, at.time < 0 ? Number.NaN : timeOf(uncoded(row), numbers[row]));
    }
  };
  for await (const batch of codeRows(table, wanted, at.time)) cast(batch);
}
