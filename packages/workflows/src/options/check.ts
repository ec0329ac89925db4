import { panelOptions, votesOptions } from './common.js';
import type { OptionSchema } from './schema.js';

export const checkOptions = {
  ...panelOptions,
  titleLabels: {
    type: 'file',
    label: 'Labels of titles',
    help: 'your own labels of titles, to compare the title filter with',
    local: true,
  },
  ...votesOptions,
} as const satisfies OptionSchema;
