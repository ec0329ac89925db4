/** Without case, accents or apostrophes, and with other punctuation as spaces, as keyboards differ in all of these. */
const fold = (text: string): string =>
  text
    .replace(/['’‘ʼ`´]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/\p{P}/gu, ' ');

/** Tells which of the texts hold every word of a query. A query without words gives nothing. */
export function createTextSearch(texts: readonly string[]): (query: string) => boolean[] | undefined {
  let folded: string[] | undefined;
  return (query) => {
    const words = fold(query).match(/\S+/g);
    if (!words) return undefined;
    folded ??= texts.map(fold);
    return folded.map((text) => words.every((word) => text.includes(word)));
  };
}
