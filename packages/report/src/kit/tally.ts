import { answered, type Tally } from '@beliefspace/groups';
import { BLUE, GREY, RED } from './colours.js';
import { fixed, percent } from './format.js';
import { type Html, html } from './html.js';

export const ANSWERS = ['agree', 'disagree', 'pass'] as const;

export const TALLY_KEY =
  'Beside the share who agree stand the numbers who agree (blue) / disagree (red) / pass (grey). The share is of all three.';

/** "33 agree, 13 disagree, 24 pass". */
export const tallyText = (tally: Tally): string =>
  ANSWERS.map((answer) => `${fixed(tally[answer], 0)}\u00a0${answer}`).join(', ');

/** A bar of the three answers, over the share who agree and the counts. */
export function tallyMarkup(tally: Tally): Html {
  const total = answered(tally);
  if (!total) return html`–`;
  const upTo = (count: number): string => `${((100 * count) / total).toFixed(1)}%`;
  const bar = `${BLUE} ${upTo(tally.agree)},${GREY} 0 ${upTo(total - tally.disagree)},${RED} 0`;
  const counts = ANSWERS.map((answer) => fixed(tally[answer], 0)).join('\u200a/\u200a');
  return html`<i style="background:linear-gradient(90deg,${bar})"></i><b>${percent(tally.agree / total)}</b> <small title="${tallyText(tally)}">${counts}</small>`;
}
