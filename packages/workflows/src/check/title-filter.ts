import { type TitleFault, titleFault } from '@beliefspace/data';
import { judgeTitles } from '@beliefspace/llm';
import { type LanguageModelOptions, languageModelOf } from './language-model.js';

export type TitleFilter = 'rules' | 'model' | 'none';

export interface Verdicts {
  /** For each title, why it is dropped, or undefined if it is kept. */
  reasons: (TitleFault | 'model' | undefined)[];
  /** Titles on which the model gave no verdict. They are kept. */
  unanswered: number;
}

/** Which of these titles state no belief. */
export async function filterTitles(
  titles: readonly string[],
  filter: TitleFilter,
  options: LanguageModelOptions,
): Promise<Verdicts> {
  if (filter === 'none') return { reasons: titles.map(() => undefined), unanswered: 0 };
  if (filter === 'rules') return { reasons: titles.map(titleFault), unanswered: 0 };
  const answers = await judgeTitles(titles, languageModelOf(options));
  return {
    reasons: Array.from(answers, (answer) => (answer < 0 ? 'model' : undefined)),
    unanswered: answers.filter((answer) => answer === 0).length,
  };
}
