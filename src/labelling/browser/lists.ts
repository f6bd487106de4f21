// The history and the search: two lists of rows, any of which can be opened and answered.
import { call } from '../../web/browser/call.js';
import { all, element, one } from '../../web/browser/dom.js';
import { directionOf } from '../../web/direction.js';
import type { Card, Listing, PageState } from '../protocol.js';
import { open } from './desk.js';
import { onState } from './server.js';
import { isShown, onShown } from './views.js';
import { hasSameLabels, isSame, nameOf } from './words.js';

const PAGE = 50;

interface RowList {
  readonly view: string;
  readonly control: HTMLInputElement | HTMLSelectElement;
  /** The route, up to the control's value. */
  readonly route: string;
  whenEmpty(value: string): string;
  /** The rows to go through after the one at `at`. */
  after(cards: readonly Card[], at: number): string[];
}

function itemOf({ text, labels }: Card, onclick: () => void): HTMLElement {
  const excerpt = element('span', { className: 'excerpt', dir: directionOf(text) }, text);
  const button = element('button', { onclick }, excerpt);
  if (labels !== undefined)
    button.append(element('bdi', { className: labels?.length ? 'chip' : 'chip faint' }, nameOf(labels)));
  return element('li', {}, button);
}

function start({ view, control, route, whenEmpty, after }: RowList): void {
  const [list, note, more] = ['.rows', '.note', '.more'].map((part) => one(`#${view} > ${part}`));
  let most = PAGE;
  let request = new AbortController();
  async function load(): Promise<void> {
    request.abort();
    request = new AbortController();
    const { signal } = request;
    try {
      const url = `${route}${encodeURIComponent(control.value.toWellFormed())}&most=${most}`;
      const { cards, hasMore } = await call<Listing>(url, undefined, signal);
      const focused = all('button', list).indexOf(document.activeElement as HTMLElement);
      list.replaceChildren(...cards.map((card, at) => itemOf(card, () => open(card.row, after(cards, at)))));
      all('button', list)[focused]?.focus();
      note.textContent = cards.length === 0 ? whenEmpty(control.value) : '';
      more.hidden = !hasMore;
    } catch (error) {
      if (!signal.aborted) note.textContent = (error as Error).message;
    }
  }
  control.oninput = () => {
    most = PAGE;
    void load();
  };
  control.onkeydown = async ({ key }) => {
    if (key !== 'Enter' || control.tagName !== 'INPUT') return;
    await load();
    list.querySelector('button')?.click();
  };
  more.onclick = () => {
    most *= 2;
    void load();
  };
  list.onkeydown = (event) => {
    const item = (event.target as Element).closest('li');
    const other = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
    if (!other) return;
    event.preventDefault();
    one('button', other).focus();
  };
  onShown(view, load);
  onState((state, before) => isShown(view) && !isSame(state.undo, before?.undo) && load());
}

function drawFilter(state: PageState, before?: PageState): void {
  if (hasSameLabels(state, before)) return;
  const filter = one<HTMLSelectElement>('#only');
  const fixed = [new Option('All answers', ''), new Option('Skipped', 'skipped'), new Option('None of these', 'none')];
  const options = [...fixed, ...state.labels.map(({ label }) => new Option(label, `label:${label}`))];
  const { value } = filter;
  filter.replaceChildren(...options);
  filter.selectedIndex = Math.max(
    0,
    options.findIndex((option) => option.value === value),
  );
}

export function startLists(): void {
  onState(drawFilter);
  start({
    view: 'history',
    control: one<HTMLSelectElement>('#only'),
    route: 'history?only=',
    whenEmpty: (only) =>
      only === '' ? 'Your answers will be here, and you can change any of them.' : 'There is no such answer.',
    after: () => [],
  });
  start({
    view: 'search',
    control: one<HTMLInputElement>('#query'),
    route: 'search?for=',
    whenEmpty: (query) =>
      query.trim() === '' ? 'Search for a word to find examples of a rare label.' : 'No text has all of these words.',
    after: (cards, at) => cards.slice(at + 1).flatMap(({ row, labels }) => (labels === undefined ? row : [])),
  });
}
