// The keyboard. Digits and arrows act at once; letters go to the box that finds a label.
import { one } from '../../web/browser/dom.js';
import { findBox, highlighted, moveHighlight } from './choices.js';
import { answer, choose, clearFindBox, confirm, goBack, undo } from './desk.js';
import { state } from './server.js';
import { showView } from './views.js';

type Command = () => unknown;

function enter(): unknown {
  const choice = highlighted();
  if (choice !== undefined) return choose(choice);
  // Where nothing fits, the first Enter only moves to "Add the label".
  return findBox.value.trim() === '' ? confirm() : moveHighlight(1);
}

function leave(): void {
  if (findBox.value !== '') clearFindBox();
  else void goBack();
}

const scroll = (pages: number): void => one('#reading').scrollBy({ top: 0.85 * pages * one('#reading').clientHeight });

/** These only move, so they repeat while the key is held. */
const MOVES: Record<string, Command> = {
  ArrowDown: () => moveHighlight(1),
  ArrowUp: () => moveHighlight(-1),
  PageDown: () => scroll(1),
  PageUp: () => scroll(-1),
};

/** While a name is being typed, these keys edit it. */
const SHORTCUTS: Record<string, Command> = {
  ArrowLeft: undo,
  ArrowRight: () => answer(null),
  '-': () => answer([]),
  '/': () => showView('search'),
};

function commandFor({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent, target: Element): Command | undefined {
  const isTyping = findBox.value !== '';
  if (ctrlKey || metaKey || altKey) return !altKey && key === 'z' && !isTyping ? undo : undefined;
  if (key === 'Enter') return target.matches('button, summary') ? undefined : enter;
  if (key in MOVES) return target.closest('aside') ? undefined : MOVES[key];
  if (isTyping) return undefined;
  // A French keyboard has other signs on the digits' keys, and `-` is one of them.
  const digit = /^\d$/.test(key) ? key : key === '/' || /\p{L}/u.test(key) ? undefined : /^Digit(\d)$/.exec(code)?.[1];
  const label = digit && state().labels.find((count) => count.key === digit);
  return label ? () => choose(label) : SHORTCUTS[key];
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.isComposing || state() === undefined) return;
  if (event.key === 'Escape') leave();
  // On a phone's width, another view may cover the text.
  if ((target !== findBox && target.matches('input, select')) || one('#desk').offsetHeight === 0) return;
  const command = commandFor(event, target);
  if (command === undefined) {
    if (/^(\S|Backspace|Process|Dead)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) findBox.focus();
    return;
  }
  event.preventDefault();
  if (!event.repeat || event.key in MOVES) command();
}

export function startKeys(): void {
  document.addEventListener('keydown', onKey);
  // The second click of a double click would answer the next text unseen.
  one('#answers').addEventListener(
    'click',
    (event) => event.detail > 1 && matchMedia('(pointer: fine)').matches && event.stopPropagation(),
    { capture: true },
  );
  // A clicked button would keep the focus, and the next Enter would press it again.
  one('#desk').addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && (target as Element).closest('button')) one('#desk').focus();
  });
}
