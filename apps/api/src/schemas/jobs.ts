import { z } from '@hono/zod-openapi';
import { id, name, problem, warnings } from './common.js';
import { reading, study } from './datasets.js';

const between = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
const datasetOf = (what: string): z.ZodString => id.describe(`The id of a data set: ${what}.`);

const seed = between(0, 2 ** 31 - 1).describe('Fixes all randomness. Default: 1.');
const title = name.describe("The report's heading.");
const groups = datasetOf("people's groups, for the report");
const amount = z.number().min(-2).max(2);

const training = {
  ...reading.shape,
  seed,
  model: name.describe('One of the names that GET /models lists. Default: the first.'),
  recipe: z.enum(['factors', 'paper']),
  template: name.describe('paper, short, truth, support, or two wordings such as "Yes: {}|No: {}".'),
  epochs: between(1, 100),
  learningRate: z.number().gt(0).max(0.1),
  batchSize: between(2, 512),
};

const train = z
  .strictObject({ ...training, vectors: datasetOf('ready-made belief vectors, in place of an encoder') })
  .partial()
  .extend({ kind: z.literal('train'), dataset: datasetOf('votes') })
  .openapi('TrainJob');

const evaluate = z
  .strictObject({ ...training, groups, sts: datasetOf('the STS benchmark') })
  .partial()
  .extend({ kind: z.literal('evaluate'), dataset: datasetOf('votes'), folds: between(2, 20).default(5) })
  .openapi('EvaluateJob');

const map = z
  .strictObject({
    ...reading.shape,
    seed,
    title,
    groups,
    stances: datasetOf('a survey of the same people, whose statements are the issues'),
    keywords: z.array(name).max(100),
    umap: z.boolean().describe('Default: true.'),
    personIds: z.boolean().describe("Puts people's ids in the report. Default: false."),
  })
  .partial()
  .extend({ kind: z.literal('map'), space: id })
  .openapi('MapJob');

const network = z
  .strictObject({
    ...reading.shape,
    seed,
    title,
    study,
    alpha: z.number().gt(0).lt(1),
    missing: z.enum(['fiml', 'listwise']),
    resamples: between(0, 20_000),
    glasso: z.boolean(),
    compare: name.describe("A column whose two groups' networks are compared."),
    compareGroups: z.array(name).length(2).describe('The two groups, where that column has more.'),
    statements: between(2, 150).describe('For votes: the most statements in the network.'),
    space: id.describe('For votes: a space to compare the network with.'),
  })
  .partial()
  .extend({ kind: z.literal('network'), dataset: datasetOf('a panel, a one-wave survey or votes') })
  .openapi('NetworkJob');

const simulate = z
  .strictObject({
    seed,
    title,
    nudges: z.array(z.strictObject({ item: name, amount: amount.optional() })).max(150),
    amount,
    temperature: z.number().gt(0),
    sweeps: between(1, 1000),
    runs: between(2, 100_000),
  })
  .partial()
  .extend({ kind: z.literal('simulate'), network: id })
  .openapi('SimulateJob');

export const jobRequest = z
  .discriminatedUnion('kind', [train, evaluate, map, network, simulate])
  .describe("A command's options in camel case, with the same defaults, and with ids in place of paths.")
  .openapi('JobRequest');

export type JobRequest = z.output<typeof jobRequest>;

export const job = z
  .object({
    id: id.describe('Once a train or network job has succeeded, also the id of its space or network.'),
    request: jobRequest,
    state: z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']),
    created: z.iso.datetime(),
    finished: z.iso.datetime().optional(),
    progress: z.object({ stage: z.string(), done: z.number(), total: z.number() }).optional(),
    warnings,
    error: problem.optional(),
    files: z.array(z.string()).describe('What the job wrote: a report with its figures and tables, or a space.'),
    report: z.string().optional().describe('A link that a browser can open without the token for at least an hour.'),
  })
  .openapi('Job');

export type Job = z.output<typeof job>;
