import { writeFile } from 'node:fs/promises';
import { createRandom, type Random } from '@beliefspace/stats';

const WORDS = 'the city should not spend more on public schools, roads and parks than "growth" or taxes allow'.split(
  ' ',
);

function sentence(words: number, random: Random): string {
  return Array.from({ length: words }, () => WORDS[random.integer(WORDS.length)]).join(' ');
}

/** 20,000 statements and 50 votes a person, in random order, with the statement's text in every row. */
function writeRows(
  path: string,
  header: string,
  count: number,
  text: (index: number) => string,
  rest: () => string,
  seed = 1,
): Promise<void> {
  const random = createRandom(seed);
  const statements = Array.from({ length: 20_000 }, (_, index) => text(index));
  const line = (): string =>
    `user${random.integer(count / 50)},${statements[random.integer(statements.length)]},${rest()}\n`;
  function* lines(): Generator<string> {
    yield `${header}\n`;
    for (let row = 0; row < count; row += 10_000) yield Array.from({ length: 10_000 }, line).join('');
  }
  return writeFile(path, lines());
}

/** Simulated `person,statement,vote`. */
export function writeVotes(path: string, count: number, seed?: number): Promise<void> {
  const random = createRandom(3);
  const text = (index: number): string => `Proposal number ${index} is a good idea for the city`;
  return writeRows(path, 'person,statement,vote', count, text, () => (random.integer(2) ? '1' : '-1'), seed);
}

/** The harder kind: also passes and times, and every statement in quotes, half of them with quotes inside. */
export function writeTimedVotes(path: string, count: number): Promise<void> {
  const random = createRandom(3);
  const text = (index: number): string => `"${sentence(10, random).replaceAll('"', '""')} ${index}"`;
  const rest = (): string => `${random.integer(3) - 1},${1.6e12 + random.integer(2 ** 31)}`;
  return writeRows(path, 'person,statement,vote,timestamp', count, text, rest);
}

/** A simulated `debates.json` of about this many bytes, most of them in rounds and comments, as in the real one. */
export function writeDebates(path: string, bytes: number): Promise<void> {
  const random = createRandom(2);
  const passages = Array.from({ length: 500 }, () => `${sentence(330, random)}\r\n’`);
  const passage = (): string => passages[random.integer(passages.length)];
  const user = (): string => `user${random.integer(45_000)}`;
  const marks = (agreed: boolean): object => ({
    'Agreed with before the debate': false,
    'Agreed with after the debate': agreed,
    'Who had better conduct': false,
    'Made more convincing arguments': agreed,
    'Total points awarded': 3,
  });
  function debate(index: number): object {
    const sides = [user(), user(), 'Tied'];
    const vote = (): object => {
      const chosen = random.integer(3);
      return {
        user_name: user(),
        votes_map: Object.fromEntries(sides.map((name, side) => [name, marks(side === chosen)])),
      };
    };
    return {
      title: `${sentence(6, random)} ${index}`,
      category: 'Society',
      participant_1_name: sides[0],
      participant_1_position: 'Pro',
      participant_2_name: sides[1],
      participant_2_position: 'Con',
      rounds: Array.from({ length: 3 }, () => ['Pro', 'Con'].map((side) => ({ side, text: passage() }))),
      comments: Array.from({ length: 8 }, () => ({ user_name: user(), comment_text: passage().slice(0, 300) })),
      votes: Array.from({ length: random.integer(6) }, vote),
    };
  }
  function* text(): Generator<string> {
    for (let [index, written] = [0, 0]; written < bytes; index++) {
      const entry = `${index ? ',' : '{'}"debate-${index}/1/":${JSON.stringify(debate(index))}`;
      written += entry.length;
      yield entry;
    }
    yield '}';
  }
  return writeFile(path, text());
}
