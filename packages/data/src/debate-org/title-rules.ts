/** The kinds of debate title that state no belief, after Lee et al. (2024), Methods. */
export type TitleFault = 'versus' | 'contest' | 'question' | 'personal' | 'fragment';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const AUXILIARY = anyOf(`is are was were be been has have had do does did can cannot could should shall would will must
  ought may might isnt arent wasnt werent doesnt dont didnt cant couldnt shouldnt wouldnt wont \\w+n't`);
const VERB = anyOf(`exists? existed sucks? rocks rules works? kills? matters lies lied lives lived wins won fails failed
  helps hurts harms happened happens causes? needs? makes? deserves? beats stinks sinned saves evolved? violates?`);
const IMPERATIVE = anyOf(
  'ban legali[sz]e decriminali[sz]e abolish end stop allow repeal impeach raise lower tax overturn',
);

const CLAIM = new RegExp(`\\b(${AUXILIARY}|${VERB})\\b|^${IMPERATIVE} `);
const OPEN_QUESTION = new RegExp(
  `^(how|what|which|who|where|when|why)(('?s| many| much| to| ${AUXILIARY})\\b|\\b.*\\?$)|^which `,
);
const UNFINISHED = new RegExp(`(\\.\\.\\.|___) ?\\??$|^(\\S+ ){1,2}${anyOf('is are should be')}\\W*$`);

/** Why an English debate title states no belief, or undefined if it seems to state one. A doubtful title is kept. */
export function titleFault(title: string): TitleFault | undefined {
  const text = title.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  const hasClaim = CLAIM.test(text);
  const words = text.split(' ').length;
  if (OPEN_QUESTION.test(text)) return 'question';
  if (/^i('ll| will| won'?t| shall| am going to| can beat)\b|\b(this debate|my opponent)\b/.test(text))
    return 'personal';
  if (!hasClaim && /\b(vs?|versus|verses)\b/.test(text)) return 'versus';
  if (!hasClaim && /\b(battles?|contest|challenge|competition|tournament|rap[- ]off)\b/.test(text) && words <= 8)
    return 'contest';
  // Counting words says nothing about a script that is written without spaces.
  const isShort = words <= (hasClaim ? 1 : 2) && !/[^\p{Script=Latin}\P{L}]/u.test(text);
  return isShort || (UNFINISHED.test(text) && words <= 6) ? 'fragment' : undefined;
}
