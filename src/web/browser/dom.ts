/** The first element that matches. The page's own markup has it, so its absence is a bug. */
export function one<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (found === null) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function all<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** A new element. A string among its children stays text, whatever markup it holds. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A label or a term, which cannot reorder what stands around it, and may break after an underscore. */
export function nameElement(name: string): HTMLElement {
  const parts = name.split(/(?<=_)(?=[^_])/).flatMap((part) => [element('wbr'), part]);
  return element('bdi', {}, ...parts.slice(1));
}
