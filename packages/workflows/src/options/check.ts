import { study, votesOptions } from './common.js';
import type { OptionSchema } from './schema.js';

export const checkOptions = {
  as: {
    type: 'choice',
    label: 'It holds',
    help: 'what the file holds',
    choices: ['votes', 'panel'],
    default: 'told from the file',
  },
  study,
  titleLabels: {
    type: 'file',
    label: 'Labels of titles',
    help: 'your own labels of titles, to compare the title filter with',
    local: true,
  },
  ...votesOptions,
} as const satisfies OptionSchema;
