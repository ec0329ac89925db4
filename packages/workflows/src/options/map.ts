import { groups, out, overwrite, seed, source, title, votesOptions } from './common.js';
import type { OptionSchema, OptionSpec } from './schema.js';

const count = {
  type: 'integer',
  label: 'Number of groups',
  help: 'how many opinion groups to find',
  min: 1,
  max: 7,
  default: 'chosen from the votes',
} as const satisfies OptionSpec;

export const groupsOptions = { count, seed, ...votesOptions } as const satisfies OptionSchema;

export const mapOptions = {
  out: { ...out('the page, REPORT.html, with figures and tables in REPORT-files; or a folder'), required: true },
  groups,
  count,
  stances: {
    type: 'file',
    label: 'Survey of issues',
    help: 'a survey of the same people, read as votes are, whose statements are the issues',
  },
  keywords: {
    type: 'list',
    label: 'Keywords',
    help: 'such as "god,gay|gay marriage,tax*"',
    default: 'frequent words',
  },
  umap: { type: 'boolean', label: 'UMAP layout', help: 'add a UMAP layout', default: true },
  personIds: { type: 'boolean', label: "Show people's ids", help: "put people's ids in the report" },
  title,
  source,
  seed,
  overwrite,
  ...votesOptions,
} as const satisfies OptionSchema;
