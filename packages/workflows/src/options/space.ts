import { fileOptions, groups, out, overwrite, seed, source, threads, votesOptions } from './common.js';
import { inGroup, type OptionSchema, type OptionSpec } from './schema.js';

const device = {
  type: 'choice',
  label: 'Device',
  help: 'where the encoder runs',
  choices: ['cpu', 'webgpu', 'cuda'],
  default: 'cpu',
  local: true,
} as const satisfies OptionSpec;

const revision = {
  type: 'text',
  label: 'Revision',
  help: 'a branch, tag or commit of the model on Hugging Face',
  default: 'main',
  local: true,
} as const satisfies OptionSpec;

const vectors = (help: string) => ({ type: 'file', label: 'Ready-made vectors', help }) as const;

export const trainingOptions = {
  seed,
  overwrite,
  ...inGroup('Training', {
    model: {
      type: 'encoder',
      label: 'Model',
      help: 'the encoder to start from',
      default: 'a MiniLM that reads the statements',
    },
    revision,
    frozenModel: {
      type: 'encoder',
      label: 'Frozen model',
      help: 'the encoder that reads each statement once for the predictions, and is not fine-tuned',
      default: "an MPNet that reads the statements, or the model's own folder",
      local: true,
    },
    inferenceModel: {
      type: 'encoder',
      label: 'Inference model',
      help: 'tells whether a draft rewords or contradicts a voted statement',
      default: "a DeBERTa that reads the statements; none with a model's own folder",
      local: true,
    },
    recipe: {
      type: 'choice',
      label: 'Recipe',
      help: 'how to train',
      choices: ['factors', 'paper'],
      default: 'factors',
    },
    template: {
      type: 'text',
      label: 'Template',
      help: 'paper, short, truth, support, or your own as "Yes: {}|No: {}"',
      default: 'paper',
    },
    epochs: { type: 'integer', label: 'Epochs', help: 'passes over the statements', min: 1, max: 100 },
    learningRate: { type: 'number', label: 'Learning rate', help: 'the peak rate of AdamW', above: 0, max: 0.1 },
    batchSize: { type: 'integer', label: 'Batch size', help: 'distinct beliefs per step', min: 2, max: 512 },
    factors: { type: 'integer', label: 'Factors', help: 'the most in the vote model', min: 1, max: 32, default: 8 },
    margin: { type: 'number', label: 'Margin', help: "of recipe paper's triplet loss", above: 0, default: 5 },
    device,
    threads,
  }),
  ...votesOptions,
} as const satisfies OptionSchema;

export const trainOptions = {
  out: { ...out('the folder to save it in; repeat the command to resume an interrupted run'), required: true },
  vectors: vectors('ready-made belief vectors to use in place of an encoder'),
  ...trainingOptions,
} as const satisfies OptionSchema;

export const evaluateOptions = {
  folds: { type: 'integer', label: 'Folds', help: 'the number of folds', min: 2, max: 20, default: 5 },
  sts: {
    type: 'file',
    label: 'STS benchmark',
    help: 'the STS benchmark, to see what fine-tuning costs in general meaning',
  },
  out: out('also write a report: an .html file or a folder'),
  groups,
  source,
  ...trainingOptions,
  ...inGroup('Language model (optional)', {
    llmBaseline: { type: 'boolean', label: 'Few-shot baseline', help: 'add the few-shot baseline', local: true },
    llmHistory: {
      type: 'integer',
      label: 'Beliefs per prompt',
      help: 'the most beliefs of a person that a prompt shows',
      min: 1,
      default: 'all',
      local: true,
    },
  }),
} as const satisfies OptionSchema;

export const predictOptions = {
  history: { type: 'file', label: 'History', help: 'votes that place people who are not in the space' },
  vectors: vectors('ready-made belief vectors of the new statements'),
  threads,
  seed,
  ...votesOptions,
} as const satisfies OptionSchema;

export const supportOptions = {
  groups,
  author: { type: 'text', label: 'Author', help: 'the id of whoever wrote the drafts' },
  vectors: vectors('ready-made belief vectors of the drafts'),
  threads,
  seed,
  ...fileOptions,
} as const satisfies OptionSchema;

export const updateOptions = {
  out: { ...out('the folder to save the updated space in'), required: true },
  overwrite,
  vectors: vectors('ready-made belief vectors of the new statements'),
  threads,
  seed,
  ...votesOptions,
} as const satisfies OptionSchema;

export const askOptions = {
  per: {
    type: 'choice',
    label: 'Per',
    help: 'choose people for each statement, or statements for each person',
    choices: ['statement', 'person'],
    default: 'statement',
  },
  count: { type: 'integer', label: 'Votes', help: 'how many for each', min: 1, max: 1000, default: 5 },
  vectors: vectors('ready-made belief vectors of the new statements'),
  threads,
  ...fileOptions,
} as const satisfies OptionSchema;

export const embedOptions = {
  revision,
  promptName: { type: 'text', label: 'Prompt', help: "one of the model's prompts, such as query", local: true },
  device,
  threads,
  seed,
  encoding: fileOptions.encoding,
} as const satisfies OptionSchema;
