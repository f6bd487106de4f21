// Adding, renaming and merging labels.
import { counted } from '../../base/phrases.js';
import { all, element, nameElement, one } from '../../web/browser/dom.js';
import type { LabelCount } from '../protocol.js';
import { act, onState, state } from './server.js';
import { hasSameLabels } from './words.js';

function itemOf({ label, key }: LabelCount): HTMLElement {
  const name = element('input', { className: 'field', value: label, required: true, dir: 'auto', spellcheck: false });
  name.ariaLabel = `The name of ${label}`;
  name.setAttribute('list', 'known');
  const button = element('button', { className: 'button primary', hidden: true });
  name.oninput = () => {
    const to = name.value.trim();
    button.hidden = to === label || to === '';
    button.textContent = state().labels.some((other) => other.label === to) ? 'Merge' : 'Rename';
  };
  const box = element('span', { className: 'name' }, name, element('span', { ariaHidden: 'true' }, nameElement(label)));
  const form = element('form', {}, element('kbd', {}, key ?? ''), box, element('span', { className: 'note' }), button);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!button.hidden && (await act({ type: 'rename', from: label, to: name.value }))) one('#add input').focus();
  };
  return element('li', {}, form);
}

export function startLabelNames(): void {
  const input = one<HTMLInputElement>('#add input');
  one('#add').onsubmit = async (event) => {
    event.preventDefault();
    if (await act({ type: 'add', label: input.value })) input.value = '';
  };
  onState((now, before) => {
    if (!hasSameLabels(now, before)) {
      one('#names').replaceChildren(...now.labels.map(itemOf));
      one('#known').replaceChildren(...now.labels.map(({ label }) => new Option(label)));
    }
    for (const [at, note] of all('#names .note').entries()) note.textContent = counted(now.labels[at].rows, 'row');
  });
}
