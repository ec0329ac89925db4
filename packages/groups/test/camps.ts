import { createVotes } from '@beliefspace/core';
import { createRandom, range, shuffle, sigmoid } from '@beliefspace/stats';

type Design = { camps: number; unequal?: boolean; longTailed?: boolean } & Partial<
  Record<'people' | 'statements' | 'seen' | 'apart' | 'agreeableness' | 'spread' | 'ring' | 'seed', number>
>;

/**
 * Simulated voters in camps. Each camp has its own log-odds on each statement, `apart` being their standard deviation.
 * People differ by `agreeableness`, and by `spread` along two further directions.
 */
export function simulateCamps(options: Design) {
  const { camps, people = 400, statements = 50, seen = 25, apart = 1.5, agreeableness = 0.4, spread = 0 } = options;
  const { unequal = false, longTailed = false, ring = 0, seed = 1 } = options;
  const random = createRandom(seed, camps);
  const normals = (count: number) => Array.from({ length: count }, random.normal);
  const items = Array.from({ length: statements }, () => ({
    appeal: 0.3 + 0.7 * random.normal(),
    own: normals(camps),
    lean: normals(2),
  }));
  const columns: Record<'person' | 'statement' | 'stance', number[]> = { person: [], statement: [], stance: [] };
  const campOf = Array.from({ length: people }, (_, person) => {
    const camp = Math.floor(camps * random.uniform() ** (unequal ? 1.8 : 1));
    const [yes, x, y] = normals(3);
    // On a ring, the camps lie in the plane along which their members differ.
    const angle = (2 * Math.PI * camp) / camps;
    const place = [spread * x + ring * Math.cos(angle), spread * y + ring * Math.sin(angle)];
    const count = longTailed ? Math.ceil(statements * random.uniform() ** 2) : seen;
    for (const statement of shuffle(range(statements), random).subarray(0, count)) {
      const { appeal, own, lean } = items[statement];
      const logit =
        appeal + (ring ? 0 : apart * own[camp]) + agreeableness * yes + place[0] * lean[0] + place[1] * lean[1];
      columns.person.push(person);
      columns.statement.push(statement);
      columns.stance.push(random.uniform() < sigmoid(logit) ? 1 : -1);
    }
    return camp;
  });
  const texts = items.map((_, i) => ({ id: String(i), text: `Statement ${i}` }));
  return {
    votes: createVotes(
      campOf.map((_, i) => `p${i}`),
      texts,
      {
        person: Int32Array.from(columns.person),
        statement: Int32Array.from(columns.statement),
        stance: Int8Array.from(columns.stance),
      },
    ),
    campOf,
  };
}
