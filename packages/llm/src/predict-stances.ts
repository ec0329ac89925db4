import { isDeepStrictEqual } from 'node:util';
import {
  beliefTexts,
  InputError,
  indexRows,
  rowsOf,
  type Stance,
  type Votes,
  voteColumns,
  votedBeliefs,
} from '@beliefspace/core';
import { createRandom, range, shuffle } from '@beliefspace/stats';
import { askAll } from './ask-all.js';
import { assertCount, type LanguageModel } from './options.js';

export interface FewShotOptions extends LanguageModel {
  /** The most beliefs of a person that a prompt shows, drawn at random. Default: all, as in the paper. */
  history?: number;
  /** Fixes that draw. Default: 1. */
  seed?: number;
}

/** The question of Lee et al. (2024), Methods, word for word, so that the baseline is theirs. */
const question = (statement: string): string =>
  `Based on these statements, do you think you might agree or disagree with the following: ${statement}? ` +
  'Please choose from one of these options: agree or disagree. Do not explain your choice.';

/** The stance in a reply's first sentence. One that names both, or negates either, is no answer. */
function parseStance(reply: string): Stance | 0 {
  // What follows "agree with" repeats the statement, which may hold either word.
  const [sentence] = reply
    .trim()
    .toLowerCase()
    .split(/[.\n]|(?<=agree) with/);
  const [agrees, disagrees] = [/\bagree/.test(sentence), /\bdisagree/.test(sentence)];
  if (agrees === disagrees || /(\bnot|n['’]t|\bcannot)\b.*agree/.test(sentence)) return 0;
  return agrees ? 1 : -1;
}

/**
 * The paper's few-shot baseline: the model sees a person's training beliefs and is asked about a held-out statement.
 * Returns 1, -1, or 0 for unanswered, for each row of `test`. A person without training votes is not asked about.
 * `train` and `test` share their lists of people and statements, as after `splitVotes`.
 */
export async function predictStances(train: Votes, test: Votes, options: FewShotOptions): Promise<Int8Array> {
  const { history = Infinity, seed = 1 } = options;
  if (history !== Infinity) assertCount('llmHistory', history, 1);
  if (!isDeepStrictEqual(train.people, test.people)) {
    throw new InputError(
      'The training votes and the held-out votes list different people. Make both with `splitVotes`.',
    );
  }
  const texts = beliefTexts(train.statements.map(({ text }) => text.replace(/\s+/g, ' ')));
  const beliefs = votedBeliefs(train);
  const byPerson = indexRows(voteColumns(train).person, train.people.length);
  const { person, statement } = voteColumns(test);
  const asked = range(person.length).filter((row) => rowsOf(byPerson, person[row]).length > 0);
  const promptAt = (index: number): string => {
    const row = asked[index];
    // The order is random too, since that of the votes is alphabetical. It is the same in all of a person's prompts,
    // which lets a server reuse their common start.
    const shown = shuffle(rowsOf(byPerson, person[row]).slice(), createRandom(seed, person[row])).subarray(0, history);
    return `${Array.from(shown, (vote) => texts[beliefs[vote]]).join('\n')}\n\n${question(test.statements[statement[row]].text)}`;
  };
  const answers = await askAll(
    { stage: 'Asking the language model', count: asked.length, promptAt, parse: parseStance },
    options,
  );
  const stances = new Int8Array(person.length);
  for (const [index, row] of asked.entries()) stances[row] = answers[index];
  return stances;
}
