import { assertTexts, type Stance } from '@beliefspace/core';
import { askAll } from './ask-all.js';
import type { LanguageModel } from './options.js';

const INSTRUCTION =
  'A belief is a claim or proposal that a person can agree or disagree with. A contest, a comparison without a claim, ' +
  'a bare topic, an unfinished sentence, an open question and a remark about the debate itself are no beliefs.';

function parseVerdict(reply: string): Stance | 0 {
  const word = /^\W*(true|yes|false|no)\b/i.exec(reply)?.[1].toLowerCase();
  if (!word || /^\W*true or false/i.test(reply)) return 0;
  return word === 'true' || word === 'yes' ? 1 : -1;
}

/** Whether each debate title states a belief: 1, -1, or 0 for unanswered. */
export async function judgeTitles(titles: readonly string[], options: LanguageModel): Promise<Int8Array> {
  assertTexts(titles);
  const promptAt = (index: number): string =>
    `${INSTRUCTION}\n\nDebate title: ${JSON.stringify(titles[index])}\n\nDoes this title state a belief? Answer only yes or no.`;
  return askAll({ stage: 'Judging titles', count: titles.length, promptAt, parse: parseVerdict }, options);
}
