import { limits } from '@beliefspace/data';
import { askOptions } from '@beliefspace/workflows/options';
import { z } from '@hono/zod-openapi';
import { id, name, warned } from './common.js';

const text = z.string().max(limits.statementLength).regex(/\S/, 'Give some text');
const rows = <Row extends z.ZodType>(row: Row): z.ZodArray<Row> => z.array(row).min(1).max(10_000);
const stance = z.enum(['agree', 'disagree']);
const vote = z.strictObject({ statement: text, vote: stance });
const person = name.trim();
const author = person.optional().describe('The id of whoever wrote the statement.');
const count = z.int().min(1).max(1000).optional().describe('How many beliefs to list. Default: 10.');
const beliefs = z.array(z.object({ statement: z.string(), stance, distance: z.number() }).openapi('NearBelief'));
const figure = z.number().nullable();

export const spaceAnswer = z.object({
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  people: z.int(),
  votes: z.int(),
  statements: z.array(z.string()),
  ...warned,
});

export const networkAnswer = z.object({ items: z.array(z.string()) });

export const laterVotes = z.strictObject({
  votes: rows(
    z.strictObject({
      person,
      statement: text,
      vote: z.enum(['agree', 'disagree', 'pass']),
      author,
    }),
  ).describe("In the order cast. A later vote replaces the person's earlier one."),
});

const prediction = z.object({
  person: z.string(),
  statement: z.string(),
  p_agree: figure,
  d_min: figure,
  d_max: figure,
  relative_dissonance: figure,
  nearest_belief: stance.nullable(),
  history: z.int(),
  status: z.enum(['known statement', 'new statement', 'no history']),
});

const tally = z.object({ agree: z.int(), disagree: z.int(), pass: z.int() });

const groupSupport = z.object({
  statement: z.string(),
  basis: z
    .enum(['votes', 'rewording', 'text', 'none'])
    .describe('What the figures rest on. With `none`, the text tells nothing.'),
  direction: z
    .enum(['checked', 'not checked'])
    .nullable()
    .describe('Whether the draft was checked for saying the opposite of its evidence.'),
  tally: tally.describe("The group's own votes on this statement."),
  evidence: z
    .array(
      tally.extend({
        statement: z.string(),
        similarity: z.number(),
        relation: z.enum(['same', 'opposite', 'related', 'not checked']),
      }),
    )
    .describe('The nearest statements that have votes.'),
  attribute: z.string().nullable(),
  group: z.string().nullable().describe('Null in the row for everyone.'),
  people: z.int(),
  expected: z.number(),
  interval: z.array(z.number()).length(2).nullable().describe('Where the share should lie, 90 times in 100.'),
});

export const quickCalls = {
  embed: {
    summary: 'One vector per text',
    body: z.strictObject({ texts: z.array(text).min(1).max(256) }),
    answer: z.object({ vectors: z.array(z.array(z.number())) }),
  },
  nearest: {
    summary: 'The beliefs nearest to a text or a belief',
    body: z.strictObject({
      text,
      stance: stance.optional().describe('Searches from this belief about the text. Default: from the text as it is.'),
      count,
    }),
    answer: z.object({ beliefs, ...warned }),
  },
  place: {
    summary: 'Place a person by their votes',
    body: z.strictObject({ votes: rows(vote), count }),
    answer: z.object({
      history: z.int().describe('The number of statements voted on. Of several votes on one, the last counts.'),
      vector: z.array(z.number()),
      beliefs,
      ...warned,
    }),
  },
  predict: {
    summary: "Predict people's stances on statements, known or new",
    body: z.strictObject({
      pairs: rows(z.strictObject({ person, statement: text, author })),
      history: rows(vote.extend({ person }))
        .optional()
        .describe("Votes that place further people. For an id that the space knows, they replace that person's votes."),
    }),
    answer: z.object({ predictions: z.array(prediction), ...warned }),
  },
  support: {
    summary: 'The support to expect for draft statements, in each group',
    body: z.strictObject({
      statement: z.union([text, z.array(text).min(1).max(256)]).describe('One draft, or several.'),
      author,
      groups: id.optional().describe("The id of a data set of people's groups. Default: those kept with the votes."),
    }),
    answer: z.object({ support: z.array(groupSupport), ...warned }),
  },
  ask: {
    summary: 'The votes that would teach most: who should see a statement, or what a person should see next',
    body: z.strictObject({
      per: z.enum(askOptions.per.choices).optional().describe(`Default: ${askOptions.per.default}.`),
      count: z
        .int()
        .min(askOptions.count.min)
        .max(askOptions.count.max)
        .optional()
        .describe(`For each. Default: ${askOptions.count.default}.`),
      statements: rows(text).optional().describe("Only these, which may be drafts. Default: the space's."),
      people: rows(person).optional().describe("Only these, who may be new. Default: the space's."),
      candidates: rows(z.strictObject({ person, statement: text }))
        .optional()
        .describe('Only these pairs.'),
    }),
    answer: z.object({ pairs: z.array(z.object({ person: z.string(), statement: z.string() })), ...warned }),
  },
  energies: {
    summary: "The energies of one person's new answers",
    body: z.strictObject({
      answers: z
        .record(z.string(), z.number())
        .describe("One person's answer to every item, as recorded, such as 1 to 7."),
    }),
    answer: z.object({ energy: z.number(), beliefs: z.array(z.object({ item: z.string(), energy: z.number() })) }),
  },
};

export type Body<Name extends keyof typeof quickCalls> = z.output<(typeof quickCalls)[Name]['body']>;
export type Answer<Name extends keyof typeof quickCalls> = z.output<(typeof quickCalls)[Name]['answer']>;
