export const byId = <Kind extends HTMLElement = HTMLInputElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export const note = (text: string): HTMLElement => h('p', { className: 'quiet' }, text);

export const list = (lines: string[]): HTMLElement => h('ul', {}, ...lines.map((line) => h('li', {}, line)));

/** Keeps the choice, and leaves an unchanged list alone, since it may be open. */
export function setOptions(id: string, options: [value: string, label: string][]): void {
  const select = byId<HTMLSelectElement>(id);
  const { value } = select;
  if (String([...select.options].map((option) => [option.value, option.textContent])) === String(options)) return;
  select.replaceChildren(...options.map(([own, label]) => new Option(label, own, false, own === value)));
}

/** An event handler that shows its failure in the element with this id. */
export function reportingTo<E extends Event>(
  id: string,
  act: (event?: E) => Promise<unknown>,
): (event?: E) => Promise<void> {
  return async (event) => {
    event?.preventDefault();
    byId(id).textContent = '';
    await act(event).catch((error: Error) => {
      byId(id).textContent = error.message;
    });
  };
}
