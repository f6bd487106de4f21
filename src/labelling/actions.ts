import { cleanLabel } from '../base/labels.js';
import type { Body } from '../web/body.js';
import { Refusal } from '../web/refusals.js';
import type { Action, Origin } from './protocol.js';

export const ACTION_KEYS = ['type', 'row', 'labels', 'origin', 'seen', 'label', 'from', 'to', 'entry'];

const ORIGINS: readonly Origin[] = ['random', 'picked', 'searched', 'reviewed'];

export const originIn = (value: unknown): Origin | undefined => ORIGINS.find((origin) => origin === value);

function nameIn(value: unknown): string {
  const label = cleanLabel(value);
  if (label === '') throw new Refusal('bad-request', 'a label needs a name.');
  return label;
}

/** The action in a request's body, with nothing but its own keys, as the journal will hold it. */
export function actionIn({ type, row, labels, origin, seen, label, from, to, entry }: Body): Action {
  if (type === 'add') return { type, label: nameIn(label) };
  if (type === 'rename') return { type, from: nameIn(from), to: nameIn(to) };
  if (type === 'undo' && typeof entry === 'number') return { type, entry };
  const known = originIn(origin);
  if (type === 'answer' && typeof row === 'string' && known && (labels === null || Array.isArray(labels))) {
    const verdict = labels && [...new Set(labels.map(nameIn))];
    return { type, row, labels: verdict, origin: known, seen: typeof seen === 'number' ? seen : undefined };
  }
  throw new Refusal('bad-request', 'this is not an action that the page sends.');
}
