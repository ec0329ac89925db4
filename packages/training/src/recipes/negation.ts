// Rules that turn a plain English or German statement into its opposite. They pass over any statement whose opposite
// they could get wrong: one with several sentences or clauses, a question, or a quantifier that a "not" would not reverse.

const UNSAFE =
  /[,;:?()]|[.!]\s+\S|\b(and|or|but|if|because|when|unless|only|some|all|too|any|than|never|nothing|nobody|und|oder|aber|wenn|weil|nur|alle\w?|als|auch|nie)\b/i;
const ENGLISH_VERB = 'should|must|would|will|is|are|was|were';
const GERMAN_VERB = /\b(soll(en|te|ten)?|darf|dürfen)\b/i;
const GERMAN_ENDING = /(\S+ )?(werden|sein|bleiben|dürfen|können|müssen)\W*$|\S+$/;

/** In order: the first that matches is applied. */
const RULES: [pattern: RegExp, replacement: string][] = [
  [/\b(should|must|would|is|are|was|were|do|does)(n['’]t| not)\b/i, '$1'],
  [/ nicht\b(?! mehr)/, ''],
  [/\bk(ein(e[nmrs]?)?)\b/, '$1'],
];
const NEGATIVE = /\b(not|no|cannot|nicht|kein\w*)\b|n['’]t\b/i;

/** A statement that says the opposite, or undefined where no rule is safe. */
export function negate(text: string): string | undefined {
  if (UNSAFE.test(text)) return undefined;
  if (NEGATIVE.test(text)) {
    const rule = RULES.find(([pattern]) => pattern.test(text));
    return rule && text.replace(...rule);
  }
  if (GERMAN_VERB.test(text)) return text.replace(GERMAN_ENDING, 'nicht $&');
  const needing = text.replace(/^(we|they) need\b/i, '$1 do not need');
  const negated = needing === text ? text.replace(new RegExp(`(?<=\\S )(${ENGLISH_VERB})\\b`), '$1 not') : needing;
  return negated === text || /^(how|what|why|i)\b/i.test(text) ? undefined : negated;
}
