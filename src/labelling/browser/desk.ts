// Labelling itself: which text is shown, and what choosing a label does.
import { call } from '../../web/browser/call.js';
import { one } from '../../web/browser/dom.js';
import type { Card, Verdict } from '../protocol.js';
import { drawCard, drawEnd } from './card.js';
import { type Choice, drawChoices, findBox } from './choices.js';
import { act, complain, onState, sentence, state } from './server.js';
import { showView } from './views.js';
import { hasSameLabels } from './words.js';

/** A row that the user opened from a list, in front of the next one. `rest` are the rows of a search that follow it. */
let opened: { card: Card; rest: readonly string[] } | undefined;
let card: Card | undefined;
let ticked = new Set<string>();

function redrawChoices(): void {
  const { labels, multiLabel } = state();
  if (card !== undefined) drawChoices({ card, labels, ticked: multiLabel ? ticked : undefined, onChoose: choose });
  one<HTMLButtonElement>('#confirm').disabled = ticked.size === 0;
}

function draw(isForced: boolean): void {
  const { next, multiLabel, undo } = state();
  const wanted = opened?.card ?? next;
  const isNew = wanted?.row !== card?.row || wanted?.entry !== card?.entry;
  card = wanted;
  for (const part of ['#card', '#answers', '#none', '#skip']) one(part).hidden = card === undefined;
  one('#done').hidden = card !== undefined;
  one('#close').hidden = opened === undefined;
  one('#confirm').hidden = card === undefined || !multiLabel;
  one<HTMLButtonElement>('#undo').disabled = undo === undefined;
  const last = undo?.description ?? '';
  if (one('#last').textContent !== last) one('#last').textContent = last;
  if (card === undefined) drawEnd(state());
  else if (isNew) {
    findBox.value = '';
    ticked = new Set(card.labels);
    drawCard(card);
  }
  if (isNew || isForced) redrawChoices();
}

/** Shows a row of the history or of a search, and after it the `rest`. */
export async function open(row: string | undefined, rest: readonly string[] = []): Promise<void> {
  try {
    opened = row === undefined ? undefined : { card: await call(`card?row=${row}`), rest };
  } catch (error) {
    return complain(sentence((error as Error).message));
  }
  showView('text');
  draw(false);
}

export const goBack = (): Promise<void> => open(undefined);

export async function answer(labels: Verdict): Promise<void> {
  if (card === undefined) return;
  const { row, origin, entry } = card;
  const [following, ...rest] = opened?.rest ?? [];
  // Passing over a search result says nothing about it.
  if (opened && labels === null && entry === undefined) return open(following, rest);
  const isSaved = await act({ type: 'answer', row, labels, origin, seen: entry }, () => {
    if (following === undefined) opened = undefined;
  });
  if (isSaved && following !== undefined) await open(following, rest);
  else if (!isSaved && opened) await open(row, opened.rest);
}

export async function choose({ label, isNew }: Choice): Promise<void> {
  const name = label.normalize('NFC');
  const meant = card?.row;
  if (isNew && !(await act({ type: 'add', label: name }))) return;
  // Another tab may have answered the text meanwhile.
  if (card?.row !== meant) return;
  if (!state().multiLabel) return answer([name]);
  if (!ticked.delete(name)) ticked.add(name);
  findBox.value = '';
  redrawChoices();
}

export async function confirm(): Promise<void> {
  if (ticked.size > 0) await answer([...ticked]);
}

export async function undo(): Promise<void> {
  const step = state().undo;
  if (step === undefined) return;
  await act({ type: 'undo', entry: step.entry }, () => {
    opened = undefined;
  });
}

export function clearFindBox(): void {
  findBox.value = '';
  redrawChoices();
}

export function startDesk(): void {
  onState((now, before) => {
    ticked = new Set(now.labels.flatMap(({ label }) => (ticked.has(label) ? label : [])));
    document.body.classList.toggle('short-texts', now.hasShortTexts);
    draw(!hasSameLabels(now, before));
  });
  findBox.oninput = redrawChoices;
  one('#undo').onclick = undo;
  one('#close').onclick = goBack;
  one('#none').onclick = () => answer([]);
  one('#skip').onclick = () => answer(null);
  one('#confirm').onclick = confirm;
}
