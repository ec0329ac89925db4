import { limits } from '@beliefspace/data';
import { z } from '@hono/zod-openapi';
import { id, name, warnings } from './common.js';

const text = z.string().max(limits.statementLength).regex(/\S/, 'Give some text');
const rows = <Row extends z.ZodType>(row: Row): z.ZodArray<Row> => z.array(row).min(1).max(10_000);
const stance = z.enum(['agree', 'disagree']);
const vote = z.strictObject({ statement: text, vote: stance });
const person = name.trim();
const count = z.int().min(1).max(1000).optional().describe('How many beliefs to list. Default: 10.');
const beliefs = z.array(z.object({ statement: z.string(), stance, distance: z.number() }).openapi('NearBelief'));
const figure = z.number().nullable();

export const spaceAnswer = z.object({
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  people: z.int(),
  votes: z.int(),
  statements: z.array(z.string()),
  warnings,
});

export const embedRequest = z.strictObject({ texts: z.array(text).min(1).max(256) });
export const embedAnswer = z.object({ vectors: z.array(z.array(z.number())) });

export const nearestRequest = z.strictObject({
  text,
  stance: stance.optional().describe('Searches from this belief about the text. Default: from the text as it is.'),
  count,
});
export const nearestAnswer = z.object({ beliefs, warnings });

export const placeRequest = z.strictObject({ votes: rows(vote), count });
export const placeAnswer = z.object({
  history: z.int().describe('The number of statements voted on. Of several votes on one, the last counts.'),
  vector: z.array(z.number()),
  beliefs,
  warnings,
});

export const predictRequest = z.strictObject({
  pairs: rows(z.strictObject({ person, statement: text })),
  history: rows(vote.extend({ person }))
    .optional()
    .describe("Votes that place further people. For an id that the space knows, they replace that person's votes."),
});
export const predictAnswer = z.object({
  predictions: z.array(
    z.object({
      person: z.string(),
      statement: z.string(),
      p_agree: figure,
      d_min: figure,
      d_max: figure,
      relative_dissonance: figure,
      nearest_belief: stance.nullable(),
      history: z.int(),
      status: z.enum(['known statement', 'new statement', 'no history']),
    }),
  ),
  warnings,
});

export const supportRequest = z.strictObject({
  statement: text,
  groups: id.optional().describe("The id of a data set of people's groups. Default: those that came with the votes."),
});
export const supportAnswer = z.object({
  support: z.array(
    z.object({
      attribute: z.string().nullable(),
      group: z.string().nullable().describe('Null in the row for everyone.'),
      people: z.int(),
      expected: z.number(),
      interval: z.array(z.number()).length(2).nullable().describe('Where the share should lie, 90 times in 100.'),
    }),
  ),
  warnings,
});

export const energiesRequest = z.strictObject({
  answers: z.record(z.string(), z.number()).describe("One person's answer to every item, as recorded, such as 1 to 7."),
});
export const energiesAnswer = z.object({
  energy: z.number(),
  beliefs: z.array(z.object({ item: z.string(), energy: z.number() })),
});
