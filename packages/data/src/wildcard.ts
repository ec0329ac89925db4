/** Whether a text is the pattern, in which `*` stands for any characters. Unlike a RegExp, this never backtracks. */
export function matchesWildcard(text: string, pattern: string): boolean {
  const [first, ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === pattern;
  let at = first.length;
  for (const part of middle) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at;
}
