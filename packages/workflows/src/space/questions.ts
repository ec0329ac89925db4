import { indexRows, rowsOf, toCsv } from '@beliefspace/core';
import { everyone } from '@beliefspace/groups';
import { createChooser, type PlacedPerson, type PlacedStatement, type Predictor } from '@beliefspace/prediction';

/** A vote to ask for. */
export interface Question {
  person: string;
  statement: string;
}

export interface Askable {
  people: { id: string; placed: PlacedPerson }[];
  statements: { text: string; placed: PlacedStatement }[];
  /** The pairs that may be asked, as positions in those lists. Default: all. */
  pairs?: Record<'person' | 'statement', number[]>;
}

/** The `count` votes per statement or person that would teach most. Nobody is asked what they voted or passed on. */
export function chooseQuestions(
  predictor: Predictor,
  { people, statements, pairs }: Askable,
  per: 'statement' | 'person',
  count: number,
): Question[] {
  const { votes } = predictor;
  const other = per === 'statement' ? 'person' : 'statement';
  const lists = { person: people, statement: statements };
  const choose = createChooser(
    predictor,
    per,
    lists[other].map(({ placed }) => placed),
  );
  const known = new Map(everyone(votes).map((id, position) => [id, position]));
  const positions = {
    person: people.map(({ id }) => known.get(id)),
    statement: statements.map(({ placed }) => placed.index),
  };
  const { passes } = votes;
  const passed = passes && indexRows(passes[per], per === 'person' ? known.size : votes.statements.length);
  const offered = pairs && indexRows(pairs[per], lists[per].length);

  return lists[per].flatMap(({ placed }, subject) => {
    const answered = new Set<number | undefined>(predictor.posteriors?.partners(per, placed.index));
    const position = positions[per][subject];
    if (passed && position !== undefined) for (const row of rowsOf(passed, position)) answered.add(passes[other][row]);
    const candidates = offered
      ? new Set(Array.from(rowsOf(offered, subject), (row) => pairs[other][row]))
      : lists[other].keys();
    const allowed = [...candidates].filter((candidate) => !answered.has(positions[other][candidate]));
    return choose(placed, allowed, count).map((choice) => {
      const [person, statement] = per === 'person' ? [subject, choice] : [choice, subject];
      return { person: people[person].id, statement: statements[statement].text };
    });
  });
}

/** What the command `ask` prints. */
export const questionsToCsv = (questions: readonly Question[]): string =>
  toCsv(
    ['person', 'statement'],
    questions.map(({ person, statement }) => [person, statement]),
  );
