import { beliefOf, type Statement, stanceOf, type Vectors } from '@beliefspace/core';
import { dip, dipPValue, mean, range } from '@beliefspace/stats';
import { checkBeliefs } from '../../people.js';
import { frequentWords, keywordTest, searchable } from './words.js';

/** The beliefs whose statements hold a keyword, and how clearly they fall into two clusters. */
export interface Topic {
  keyword: string;
  beliefs: number[];
  /** The principal component, from 0, on which the dip is largest. */
  component: number;
  /** Hartigan's dip on that component, up to 0.25. */
  dip: number;
  /** Against a single mode, multiplied by the number of components tried. */
  p: number;
  /** The share of beliefs whose side of the mean follows from "agree" or "disagree" alone: 0.5 to 1. */
  stanceShare: number;
  /** The most extreme beliefs at the component's negative and positive end. */
  low: number[];
  high: number[];
}

export interface TopicOptions {
  /** Words or phrases: `|` parts alternatives and a final `*` allows any ending. Default: the 8 most frequent words. */
  keywords?: readonly string[];
  seed?: number;
  onWarning?: (message: string) => void;
}

const FEWEST_STATEMENTS = 5;
const EXAMPLES = 5;

/** Frequent words, passing over one that mostly comes with an earlier one, such as the second word of a name. */
function defaultKeywords(texts: readonly string[]): string[] {
  const chosen: string[] = [];
  for (const word of frequentWords(texts).slice(0, 40)) {
    const own = texts.filter(keywordTest(word));
    if (chosen.every((earlier) => own.filter(keywordTest(earlier)).length < 0.8 * own.length)) chosen.push(word);
    if (chosen.length === 8) break;
  }
  return chosen;
}

function describeTopic(keyword: string, beliefs: number[], scores: Vectors, seed: number): Topic {
  const along = (component: number) => (belief: number) => scores.values[belief * scores.dimensions + component];
  const dips = Array.from(range(scores.dimensions), (c) => dip(Float64Array.from(beliefs, along(c)).sort()));
  const component = dips.indexOf(Math.max(...dips));
  const score = along(component);
  const middle = mean(beliefs.map(score));
  const aligned = beliefs.filter((belief) => score(belief) > middle === stanceOf(belief) > 0).length / beliefs.length;
  const ordered = beliefs.toSorted((a, b) => score(a) - score(b));
  return {
    keyword,
    beliefs,
    component,
    dip: dips[component],
    p: Math.min(1, dips.length * dipPValue(dips[component], beliefs.length, seed)),
    stanceShare: Math.max(aligned, 1 - aligned),
    low: ordered.slice(0, EXAMPLES),
    high: ordered.slice(-EXAMPLES).reverse(),
  };
}

/** The topics that at least five statements mention, largest dip first. `scores` has a row for each belief. */
export function keywordTopics(statements: readonly Statement[], scores: Vectors, options: TopicOptions = {}): Topic[] {
  checkBeliefs(statements, scores);
  const texts = statements.map(({ text }) => searchable(text));
  return [...new Set(options.keywords ?? defaultKeywords(texts))]
    .flatMap((keyword) => {
      const test = keywordTest(keyword);
      const beliefs = texts.flatMap((text, s) => (test(text) ? [beliefOf(s, 1), beliefOf(s, -1)] : []));
      if (beliefs.length >= 2 * FEWEST_STATEMENTS) return describeTopic(keyword, beliefs, scores, options.seed ?? 1);
      if (options.keywords) {
        const found = `${beliefs.length / 2} of the statements`;
        options.onWarning?.(`The keyword "${keyword}" is left out: it is in ${found} and needs ${FEWEST_STATEMENTS}.`);
      }
      return [];
    })
    .sort((a, b) => b.dip - a.dip);
}
