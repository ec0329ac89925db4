/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value stays text, unless it is itself `Html`. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, i) => part + render(values[i])).join(''));
}

/** Data for a script to read. With every `<` escaped, no text in it can end the element. */
export function jsonScript(id: string, value: unknown): Html {
  const json = new Html(JSON.stringify(value).replaceAll('<', '\\u003c'));
  return html`<script type="application/json" id="${id}">${json}</script>`;
}

/**
 * Runs `main(...helpers)` in the page. Each function travels as its source, so it may use nothing from outside itself
 * but its arguments. `__name` is a call that esbuild's `keepNames` puts into function bodies.
 */
export function runInPage<Helpers extends ((...values: never[]) => unknown)[]>(
  main: (...helpers: Helpers) => void,
  ...helpers: Helpers
): Html {
  return new Html(`<script>{const __name = (f) => f;\n(${main})(${helpers.join(',\n')});}</script>`);
}
