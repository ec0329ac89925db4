import * as stopWords from 'stopword';

/** Words that are common in statements of opinion, name no topic, and are missing from the library's short lists. */
const FILLERS =
  'able allow allowed always bad best better cannot does doesn don even every good its just less lot need needed needs ' +
  'new not off one ought own people really see shall something things think use want when why will without yes ' +
  '一個 一个 可以 應該 应该 覺得 觉得 認為 认为';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
const isUnspaced = (text: string): boolean => text.search(UNSPACED) >= 0;

/** A text in lower case, with one space around each word, or around each run of a script that has no spaces. */
export function searchable(text: string): string {
  const words = text.normalize('NFKC').toLowerCase().replace(UNSPACED, ' $& ');
  return ` ${words} `.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
}

/** Tests `searchable` texts for whole words or phrases. `|` parts alternatives, and a final `*` allows any ending. */
export function keywordTest(keyword: string): (text: string) => boolean {
  const patterns = keyword.split('|').flatMap((part) => {
    const pattern = searchable(part);
    if (!pattern.trim()) return [];
    return isUnspaced(part) ? pattern.trim() : part.trim().endsWith('*') ? pattern.trimEnd() : pattern;
  });
  return (text) => patterns.some((pattern) => text.includes(pattern));
}

/** The words in most `searchable` texts, most frequent first, without the stop words of English or the texts' language. */
export function frequentWords(texts: readonly string[]): string[] {
  const segmenter = new Intl.Segmenter('und', { granularity: 'word' });
  const split = (run: string): string[] => Array.from(segmenter.segment(run), ({ segment }) => segment);
  const counts = new Map<string, number>();
  for (const text of texts) {
    const runs = text.trim().split(' ');
    const words = isUnspaced(text) ? runs.flatMap(split) : runs;
    for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const coverage = (list: string[]): number => list.reduce((total, word) => total + (counts.get(word) ?? 0), 0);
  const lists: string[][] = Object.values(stopWords).filter((entry) => Array.isArray(entry));
  const language = lists.reduce((best, list) => (coverage(list) > coverage(best) ? list : best));
  const stop = new Set([...stopWords.eng, ...FILLERS.split(' '), ...language]);
  return [...counts]
    .filter(([word]) => word.length > (isUnspaced(word) ? 1 : 2) && /\p{L}/u.test(word) && !stop.has(word))
    .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
    .map(([word]) => word);
}
