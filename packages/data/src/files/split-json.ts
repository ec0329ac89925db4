import { InputError } from '@beliefspace/core';
import { limits } from '../limits.js';
import { streamText } from './text.js';

const [QUOTE, COMMA, BACKSLASH] = [34, 44, 92];

/** Whether an odd number of backslashes stands before `end`, counting back no further than `start`. */
function isEscaped(text: string, start: number, end: number): boolean {
  let at = end;
  while (at > start && text.charCodeAt(at - 1) === BACKSLASH) at--;
  return (end - at) % 2 === 1;
}

/** Follows a JSON text piece by piece, and gives each piece's last comma of the outermost container, or -1. */
function commaFinder(): (text: string) => number {
  let [depth, skip, inString] = [0, 0, false];
  return (text) => {
    let [comma, at] = [-1, skip];
    while (at < text.length) {
      if (inString) {
        const quote = text.indexOf('"', at);
        const end = quote < 0 ? text.length : quote;
        const escaped = isEscaped(text, at, end);
        inString = quote < 0 || escaped;
        at = inString && !escaped ? end : end + 1;
        continue;
      }
      const code = text.charCodeAt(at);
      // Setting bit 5 turns square brackets into braces.
      if (code === QUOTE) inString = true;
      else if ((code | 32) === 123) depth++;
      else if ((code | 32) === 125) depth--;
      else if (code === COMMA && depth === 1) comma = at;
      at++;
    }
    skip = at - text.length;
    return comma;
  };
}

/**
 * Cuts one huge JSON object or array into small ones, so that the native parser, which is many times faster than any
 * streaming one, reads and checks all of it.
 */
export async function* splitJson(path: string, brackets: '{}' | '[]', encoding?: string): AsyncGenerator<string> {
  const lastComma = commaFinder();
  let pending = '';
  for await (const text of streamText(path, encoding)) {
    const comma = lastComma(text);
    if (comma >= 0) yield pending + text.slice(0, comma) + brackets[1];
    pending = comma >= 0 ? brackets[0] + text.slice(comma + 1) : pending + text;
    if (pending.length > limits.rowLength) {
      throw new InputError(
        `${path} has an entry longer than the limit of ${limits.rowLength} characters. Check that it is whole.`,
      );
    }
  }
  yield pending;
}
