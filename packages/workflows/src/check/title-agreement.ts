import { type FileOptions, readTitleLabels } from '@beliefspace/data';
import { mean } from '@beliefspace/stats';
import type { LanguageModelOptions } from './language-model.js';
import { filterTitles, type TitleFilter } from './title-filter.js';

/** How the title filter compares with the user's own labels. */
export interface TitleAgreement {
  titles: number;
  raters: number;
  /** Among the raters. Null for one rater, or if all labels are the same. */
  fleissKappa: number | null;
  /** The share of titles on which the filter sides with most raters. Null if the raters are tied on all. */
  agreement: number | null;
  /** Titles on which the raters are tied. They do not count towards `agreement`. */
  ties: number;
}

/**
 * Fleiss (1971) for two categories: (P - Pe) / (1 - Pe), where P is the mean share of agreeing pairs of raters, and
 * Pe = p^2 + (1 - p)^2 for the overall share p of yes.
 */
function fleissKappa(yesCounts: readonly number[], raters: number): number | null {
  const p = mean(yesCounts) / raters;
  const observed = mean(yesCounts.map((yes) => 1 - (2 * yes * (raters - yes)) / (raters * (raters - 1))));
  const expected = p ** 2 + (1 - p) ** 2;
  return raters > 1 && expected < 1 ? (observed - expected) / (1 - expected) : null;
}

export async function titleAgreement(
  path: string,
  filter: TitleFilter,
  options: FileOptions & LanguageModelOptions,
): Promise<TitleAgreement> {
  const { titles, raters, beliefCounts } = await readTitleLabels(path, { encoding: options.encoding });
  const { reasons } = await filterTitles(titles, filter, options);
  const matches = beliefCounts.flatMap((yes, index) =>
    2 * yes === raters ? [] : [Number(2 * yes > raters === !reasons[index])],
  );
  return {
    titles: titles.length,
    raters,
    fleissKappa: fleissKappa(beliefCounts, raters),
    agreement: matches.length > 0 ? mean(matches) : null,
    ties: titles.length - matches.length,
  };
}
