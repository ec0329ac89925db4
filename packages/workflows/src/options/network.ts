import { out, overwrite, panelOptions, seed, source, threads, title, votesOptions } from './common.js';
import type { OptionSchema } from './schema.js';

export const networkOptions = {
  ...panelOptions,
  model: {
    type: 'choice',
    label: 'Model',
    help: 'ising is for yes/no items',
    choices: ['gaussian', 'ising'],
    default: 'ising where every item has two answers',
  },
  correlation: {
    type: 'choice',
    label: 'Correlations',
    help: 'for the Gaussian model; polychoric suits few grades, and a mix with yes/no or continuous items',
    choices: ['pearson', 'spearman', 'polychoric'],
    default: "the study's, or else pearson",
  },
  alpha: {
    type: 'number',
    label: 'Alpha',
    help: 'the chance that an absent coupling is kept',
    above: 0,
    below: 1,
    default: 0.01,
  },
  missing: {
    type: 'choice',
    label: 'Missing answers',
    help: 'listwise drops whoever missed an answer',
    choices: ['fiml', 'listwise'],
    default: 'fiml',
  },
  resamples: { type: 'integer', label: 'Resamples', help: '0 skips resampling', min: 0, max: 20_000, default: 1000 },
  glasso: { type: 'boolean', label: 'EBICglasso', help: 'for one wave, use EBICglasso in place of the pruned model' },
  compare: { type: 'text', label: 'Compare by', help: "a column: tests whether its groups' networks differ" },
  groups: {
    type: 'list',
    label: 'Groups to compare',
    help: "two or more of that column's groups, in place of all",
    field: 'compareGroups',
  },
  compareWaves: {
    type: 'list',
    label: 'Waves to compare',
    help: 'tests whether the networks of these waves differ; two waves are compared anyway',
  },
  planPeople: {
    type: 'integer',
    label: 'People to plan for',
    help: 'adds this size to the plan of a further study',
    min: 4,
  },
  temperatureChange: {
    type: 'number',
    label: 'Change to plan for',
    help: 'the fall in temperature that a further study should find, as a share',
    above: 0,
    below: 1,
    default: 0.1,
  },
  statements: {
    type: 'integer',
    label: 'Most statements',
    help: 'for votes, the most statements in the network',
    min: 2,
    max: 150,
    default: 50,
  },
  space: { type: 'space', label: 'Belief space', help: 'for votes, a belief space to compare the network with' },
  out: out('a folder for the report, tidy tables, the JSON result and GraphML'),
  title,
  source,
  threads: { ...threads, help: 'for resampling', default: 'one per core, up to 8' },
  seed,
  overwrite,
  ...votesOptions,
} as const satisfies OptionSchema;

const amounts = { min: -2, max: 2 };

export const simulateOptions = {
  nudges: {
    type: 'nudges',
    label: 'Nudges',
    help: 'beliefs to nudge and hold together, each by its own amount or else by the common one',
    flag: 'nudge',
    ...amounts,
  },
  amount: { type: 'number', label: 'Amount', help: 'of a nudge, on a scale of -1 to 1', ...amounts, default: 0.5 },
  temperature: { type: 'number', label: 'Temperature', help: 'of the dynamics', above: 0, default: "the network's" },
  sweeps: {
    type: 'integer',
    label: 'Sweeps',
    help: 'how often each belief may change, on average',
    min: 1,
    max: 1000,
    default: 5,
  },
  runs: {
    type: 'integer',
    label: 'Runs',
    help: "per nudge, each from one person's answers",
    min: 2,
    max: 100_000,
    default: 2000,
  },
  out: out('a folder for the report, its figure and the JSON result'),
  title,
  source,
  seed,
  overwrite,
} as const satisfies OptionSchema;
