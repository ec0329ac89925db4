import type { Column } from '../table/table.js';

const anyWord = (words: string): RegExp => new RegExp(`^(${words.replaceAll(' ', '|')})$`);

/** Words that make a short name one of a score or of bookkeeping, wherever they stand in it. */
const BOOKKEEPING = anyWord(
  'id wt wgt mean avg average sum total duration rt latency seconds clicks? captcha attention consent timestamp',
);

/** These may be a belief's topic too, as in "Gender quotas". So they count only alone, or beside `FILLERS`. */
const BACKGROUND = anyWord(
  'x index unnamed level row wt\\w+ \\w*weight age agegroup agecat gender gndr sex female male educ education degree ' +
    'income hhincome race ethnicity relig religion marital married party employment employed wrkstat occupation ' +
    'country region state city urban zip postcode language children household hhsize year month day date time wave ' +
    'group block order version form ballot cohort batch site class grade strat(a|um)? v?psu status progress finished ' +
    'score location(lat|long)itude geschlecht alter bildung bundesland sexe edad sexo género leeftijd geslacht opleiding',
);
const FILLERS = anyWord(
  'q r s rs v w of in your respondents? participant interview highest years cat code num size dem demo',
);

/** Questions for a fact or a category, in several languages. */
const ASKS_FOR_FACT = new RegExp(
  '^(\\p{L}+ )?(which|what|where|who|when|how (many|old|long)|welche\\p{L}?|was|wo|wie (viele|alt)|quel(le)?s?|où|' +
    'combien|cuál|qué|dónde|cuánt\\p{L}+|qual|onde|quant[io]s?|welke?|wat|waar|hoeveel|hoe oud) .*[?:]$|' +
    '^(do you|i) (consent|agree to (take part|participate))|\\b(attention check|please (select|choose) "?(strongly|somewhat|agree|disagree))',
  'iu',
);
const ASKS_FOR_OPINION =
  /extent|degree do|opinion|think|view|feel|agree(?! to (take|part))|meinung|halten sie|mesure|avis|medida|mate /i;

const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

function isBackgroundName(name: string): boolean {
  const words = wordsOf(name).filter((word) => !FILLERS.test(word));
  if (words.length === 0 || words.length > 3) return false;
  // A number makes a series of items out of a word such as `x`, `race` or `state`.
  const isNumbered = /^\p{L}+_?\d{1,2}$/u.test(name) && !/^(wt|level|unnamed)|weight/i.test(name);
  return words.some((word) => BOOKKEEPING.test(word)) || (!isNumbered && words.every((word) => BACKGROUND.test(word)));
}

/** Whether a column's wording asks for a fact, a category or consent. A row of a grid never does. */
export function asksForFact({ name, label = name, stem }: Column): boolean {
  return !stem && ASKS_FOR_FACT.test(label.replace(/^¿/, '')) && !ASKS_FOR_OPINION.test(label);
}

/** Whether a column's name or wording says that it describes the person or the response. */
export function isBackground(column: Column, hasGradedLabels: boolean): boolean {
  const { name, label = name, stem } = column;
  if (stem) return false;
  // Under a whole question with graded answers, a name such as `religion` is only an abbreviation.
  const isExplained = hasGradedLabels && wordsOf(label).length > 3;
  return asksForFact(column) || (!isExplained && [name, label].some(isBackgroundName));
}
