import type { PanelDraft } from '@beliefspace/workflows/check';
import { checkOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const check = defineCommand({
  options: checkOptions,
  description: 'say what a file of votes or a panel holds, and what is left out',
  arguments: { '<file>': 'a Polis export folder, debates.json, a table of votes, or a panel' },
  run: async (options, file: string) => (await import('@beliefspace/workflows/check')).check(file, options),
  text: async (result) => (await import('../describe-check.js')).describeCheck(result),
  async refusal({ draft }: Error & { draft?: PanelDraft }, asJson) {
    if (!draft) return undefined;
    return asJson
      ? JSON.stringify({ kind: 'panel', ...draft })
      : (await import('../describe-check.js')).describeDraft(draft);
  },
});
