// The inputs, which depend on what the model reads.
import type { ModelDescription } from '../../model/description.js';
import { all, element, one } from '../../web/browser/dom.js';

/** A model that reads one of these fields was trained on mail. */
const MAIL_ONLY = ['received', 'return-path', 'content-type', 'x-mailer', 'text-per-image'];
const MOST_UNFOLDED = 3;

const text = one<HTMLTextAreaElement>('#text');
const raw = one<HTMLInputElement>('#raw');
let names: string[] = [];

/** The fields whose words are terms, and those that a rule tests. */
function fieldsReadBy({ settings }: ModelDescription): string[] {
  const { fields = [], rules = '' } = settings as { fields?: string[]; rules?: string };
  const tested = Array.from(rules.matchAll(/^[^\s:]+ in ([^:]+):/gm), ([, name]) => name.toLowerCase());
  return [...new Set([...fields, ...tested])];
}

function typedFields(): Map<string, string> {
  const filled = all<HTMLInputElement>('.fields input').filter(({ value }) => value !== '');
  return new Map(filled.map(({ name, value }) => [name, value]));
}

function showKind(): void {
  one('#first-fields').hidden = raw.checked;
  one('#more').hidden = raw.checked || !one('#more-fields').hasChildNodes();
  one('[for=text]').textContent = raw.checked ? 'Message' : 'Text';
  text.placeholder = raw.checked ? 'Paste a whole message, with its headers' : 'Type or paste a text to see its label';
}

/** Offers an input for each field that the model reads. What has been typed stays. */
export function fitFormTo(model: ModelDescription): void {
  const typed = typedFields();
  names = fieldsReadBy(model);
  const inputFor = (name: string): HTMLElement => {
    const input = element('input', { name, value: typed.get(name) ?? '', className: 'field', dir: 'auto' });
    return element('label', {}, element('bdi', {}, name), input);
  };
  const isFirst = (name: string): boolean => names.length <= MOST_UNFOLDED || name === 'subject';
  one('#first-fields').replaceChildren(...names.filter(isFirst).map(inputFor));
  one('#more-fields').replaceChildren(...names.filter((name) => !isFirst(name)).map(inputFor));
  one('#kinds').hidden = names.length === 0;
  if (names.length === 0) raw.checked = false;
  showKind();
}

/** The document to ask about, or nothing while the form is empty. */
export function typedDocument(): object | undefined {
  const fields = raw.checked ? new Map<string, string>() : typedFields();
  if (text.value.trim() === '' && fields.size === 0) return undefined;
  if (raw.checked) return { mail: text.value };
  // The text of a mail starts with its subject, in training too.
  const subject = names.some((name) => MAIL_ONLY.includes(name)) && fields.get('subject');
  return { text: subject ? `${subject}\n${text.value}` : text.value, fields: Object.fromEntries(fields) };
}

export function onTyping(listener: () => void): void {
  const form = one('form');
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', () => {
    showKind();
    listener();
  });
  showKind();
}
