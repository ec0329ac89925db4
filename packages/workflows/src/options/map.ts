import { groups, out, overwrite, seed, title, votesOptions } from './common.js';
import type { OptionSchema } from './schema.js';

export const mapOptions = {
  out: { ...out('the page, REPORT.html, with figures and tables in REPORT-files; or a folder'), required: true },
  groups,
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
  seed,
  overwrite,
  ...votesOptions,
} as const satisfies OptionSchema;
