/** A user's text for a message: in quotes, of bounded length, and with line breaks and terminal codes escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/** The first few texts in quotes, for a message. */
export function quoteSome(texts: readonly string[], most = 8): string {
  return texts.slice(0, most).map(quote).join(', ') + (texts.length > most ? ` and ${texts.length - most} more` : '');
}

/** "0.020" or "< 0.001", for a table. */
export const pValue = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

/** "p = 0.020" or "p < 0.001", for a sentence. */
export const pText = (p: number): string => `p ${p < 0.001 ? '' : '= '}${pValue(p)}`;
