import { isSelfDescription } from '@beliefspace/groups';

const NEGATION = /\b(not|no|never|cannot|nicht|kein\w*|pas|niet|geen)\b|n['’]t\b|[不沒没]/i;
const WISH =
  /\b(need(s|ed)?|more|like to|love to|want|new|build|develop|expand|improved?|encourage|invest|create|should have|will (have|be))\b/i;
const RESTRAINT =
  /\b(less|fewer|lower|smaller|weaker|too|enough|already|stop\w*|end|ban\w*|cut\w*|reduc\w+|decreas\w+|abolish\w*|remov\w+|against|without|waste|worse|un(necessary|fair|just))\b/i;

/**
 * Whether two statements that an inference model takes to contradict each other only name different things: two wishes,
 * two descriptions of the voter, or two amounts. Most people who reject the one then do not hold the other. It goes by
 * wording alone, and knows wishes only in English.
 */
export function areAlternatives(...texts: [string, string]): boolean {
  if (NEGATION.test(texts[0]) !== NEGATION.test(texts[1])) return false;
  const [first, second] = texts.map((text) => text.match(/\d+/g)?.join());
  return (
    texts.some(isSelfDescription) ||
    texts.every((text) => WISH.test(text) && !RESTRAINT.test(text)) ||
    Boolean(first && second && first !== second)
  );
}
