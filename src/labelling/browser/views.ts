// Which view is shown. A wide screen has the text beside one of the others, and a narrow one has one at a time.
import { all, one } from '../../web/browser/dom.js';

const narrow = matchMedia('(width < 56rem)');
const listeners = new Map<string, () => void>();
let panel = 'progress';
let isOnText = true;

export const isShown = (view: string): boolean => view === panel && !(narrow.matches && isOnText);

export function onShown(view: string, listener: () => void): void {
  listeners.set(view, listener);
}

function draw(): void {
  const current = narrow.matches && isOnText ? 'text' : panel;
  one('#desk').hidden = narrow.matches && !isOnText;
  one('aside').hidden = current === 'text';
  for (const section of all('aside > section')) section.hidden = section.id !== panel;
  for (const tab of all('nav button')) tab.ariaCurrent = String(tab.dataset.view === current);
  listeners.get(current)?.();
}

export function showView(view: string): void {
  isOnText = view === 'text';
  if (!isOnText) panel = view;
  draw();
  if (view === 'search') one<HTMLInputElement>('#query').select();
  if (isOnText || view === 'search') one(isOnText ? '#desk' : '#query').focus();
}

export function startViews(): void {
  for (const tab of all('nav button')) {
    tab.onclick = ({ detail }) => {
      showView(tab.dataset.view as string);
      // After a click, Enter belongs to the text again.
      if (detail > 0) tab.blur();
    };
  }
  narrow.addEventListener('change', draw);
  draw();
}
