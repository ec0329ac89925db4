import type { Column } from '../table/table.js';

const anyWord = (words: string): RegExp => new RegExp(`^(${words.replaceAll(' ', '|')})$`);

/** Words that make a column's name one of background or bookkeeping, wherever they stand in it. */
const NAME_WORDS = anyWord(
  'id age gender sex female male educ education degree ethnicity marital married region zip postcode weight wt wgt ' +
    'mean avg average sum total duration rt latency seconds clicks? captcha attention consent block timestamp ' +
    'geschlecht alter bildung bundesland sexe edad sexo género leeftijd geslacht opleiding',
);

/** Whole names. As parts, these words are as likely to be a belief's topic. */
const NAMES = anyWord(
  'x index unnamed0 level0 row wt\\w+ \\w*weight pweight dweight income hhincome race relig religion party employment ' +
    'employed wrkstat occupation country state city urban language children household hhsize year month day date time wave ' +
    'group order version form ballot cohort batch site class grade strat\\w* v?psu status progress finished score ' +
    'location(lat|long)itude agegroup agecat gndr',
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
  const words = wordsOf(name);
  const plain = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return NAMES.test(plain) || (words.length <= 3 && words.some((word) => NAME_WORDS.test(word)));
}

/** Whether a column's wording asks for a fact, a category or consent. A row of a grid never does. */
export function asksForFact({ name, label = name, stem }: Column): boolean {
  return !stem && ASKS_FOR_FACT.test(label.replace(/^¿/, '')) && !ASKS_FOR_OPINION.test(label);
}

/** Whether a column's name or wording says that it describes the person or the response. */
export function isBackground(column: Column): boolean {
  const { name, label = name, stem } = column;
  if (stem) return false;
  // Under a whole question, a name such as `gender_roles` is only an abbreviation.
  const isExplained = label !== name && wordsOf(label).length > 3 && wordsOf(name).length > 1;
  return asksForFact(column) || (!isExplained && [name, label].some(isBackgroundName));
}
