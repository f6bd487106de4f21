// The labels under the text, and the box that finds one.
import { grouped } from '../../base/phrases.js';
import { all, element, nameElement, one } from '../../web/browser/dom.js';
import type { Card, LabelCount } from '../protocol.js';
import { isSameName, matching } from './matching.js';

/** Up to this many labels each have a key, and stay in one place. */
const MOST_FIXED = 10;
const MOST_SHOWN = 200;

export interface Choice {
  readonly label: string;
  /** The label does not exist yet. */
  readonly isNew?: boolean;
}

export interface ChoiceContext {
  readonly card: Card;
  readonly labels: readonly LabelCount[];
  /** With many labels a text: those that are ticked. */
  readonly ticked?: ReadonlySet<string>;
  onChoose(choice: Choice): void;
}

export const findBox = one<HTMLInputElement>('#find');
const list = one('#choices');
let shown: Choice[] = [];
let highlight = -1;

export const highlighted = (): Choice | undefined => shown[highlight];

function setHighlight(at: number): void {
  highlight = at;
  const buttons = all('button', list);
  for (const [index, button] of buttons.entries()) button.classList.toggle('highlighted', index === at);
  buttons[at]?.scrollIntoView({ block: 'nearest' });
  one('#highlighted').textContent = at < 0 ? '' : `Enter chooses ${shown[at].label}`;
}

export function moveHighlight(step: 1 | -1): void {
  setHighlight(Math.max(-1, Math.min(shown.length - 1, highlight + step)));
}

function choicesFor({ card, labels, ticked }: ChoiceContext, typed: string): Choice[] {
  const names = labels.map(({ label }) => label);
  const first = [...(card.labels ?? []), ...card.suggestions, ...(ticked ?? [])];
  const ordered = names.length > MOST_FIXED ? [...new Set([...first, ...names])] : names;
  const found = (typed === '' ? ordered : matching(ordered, typed)).slice(0, MOST_SHOWN);
  const canAdd = typed !== '' && !found.some((label) => isSameName(label, typed));
  return [...found.map((label) => ({ label })), ...(canAdd ? [{ label: typed, isNew: true }] : [])];
}

function buttonFor(choice: Choice, { card, labels, ticked, onChoose }: ChoiceContext): HTMLElement {
  const { label, isNew } = choice;
  const key = labels.find((count) => count.label === label)?.key;
  // Among a few labels, marking three would mark nearly all.
  const suggested = labels.length > MOST_FIXED || ticked ? card.suggestions : card.suggestions.slice(0, 1);
  const mark = card.labels?.includes(label) ? 'current' : suggested.includes(label) ? 'suggested' : '';
  const button = element('button', { className: `choice ${isNew ? 'new' : mark}`, onclick: () => onChoose(choice) });
  if (key !== undefined) button.append(element('kbd', {}, key));
  button.append(nameElement(isNew ? `Add the label “${label}”` : label));
  if (mark !== '') button.append(element('small', {}, mark));
  if (ticked && !isNew) button.ariaPressed = String(ticked.has(label));
  return button;
}

/** What Enter takes before any arrow is pressed. A slip of the finger must not add a label, unless it is the first. */
function firstHighlight({ card, labels, ticked }: ChoiceContext, typed: string): number {
  if (typed !== '') return shown[0].isNew && labels.length >= 2 ? -1 : 0;
  return ticked ? -1 : shown.findIndex(({ label }) => label === (card.labels?.[0] ?? card.suggestions[0]));
}

function promptAmong(labels: number): string {
  if (labels === 0) return 'Type a first label for this text';
  return labels > MOST_FIXED ? `Find one of ${grouped(labels)} labels, or add one` : 'Type to find or add a label';
}

export function drawChoices(context: ChoiceContext): void {
  const typed = findBox.value.trim();
  const { length } = context.labels;
  const focused = shown[all('button', list).indexOf(document.activeElement as HTMLElement)]?.label;
  shown = choicesFor(context, typed);
  findBox.placeholder = promptAmong(length);
  list.classList.toggle('many', length > MOST_FIXED);
  list.replaceChildren(...shown.map((choice) => buttonFor(choice, context)));
  if (focused !== undefined && context.ticked)
    all('button', list)[shown.findIndex(({ label }) => label === focused)]?.focus();
  else list.scrollTop = 0;
  setHighlight(firstHighlight(context, typed));
}
