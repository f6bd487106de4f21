// The page's copy of the server's state, and the one way to change it.
import { call, Unreachable } from '../../web/browser/call.js';
import { one } from '../../web/browser/dom.js';
import type { Action, PageState } from '../protocol.js';

const POLL_MS = 1500;

type Listener = (state: PageState, before: PageState | undefined) => void;

const listeners: Listener[] = [];
let latest: PageState | undefined;
let isActing = false;
/** Counts the actions, so that a poll which one has overtaken is dropped. */
let actions = 0;
/** Why the last action failed. It stays until one succeeds. */
let failure = '';
let isUnreachable = false;

export const state = (): PageState => latest as PageState;

export function onState(listener: Listener): void {
  listeners.push(listener);
}

export const sentence = (message: string): string => message[0].toUpperCase() + message.slice(1);

function showProblem(): void {
  const table = latest?.tableProblem;
  const message = [
    failure,
    isUnreachable && 'The app is not running. Start it with the same command, and this page will go on.',
    !failure && table && `Your answers are safe, but the table is out of date. ${table}`,
  ]
    .filter(Boolean)
    .join(' ');
  const banner = one('#problem');
  if (banner.textContent !== message) banner.textContent = message;
  banner.hidden = message === '';
}

export function complain(message: string): void {
  failure = message;
  showProblem();
}

function accept(next: PageState): void {
  const before = latest;
  if (before !== undefined && before.session !== next.session) {
    location.reload();
    return;
  }
  latest = next;
  isUnreachable = false;
  for (const listener of listeners) listener(next, before);
}

async function refresh(): Promise<void> {
  const started = actions;
  const showing = latest?.next && { session: latest.session, row: latest.next.row, origin: latest.next.origin };
  const next = await call<PageState>(`state?${new URLSearchParams(showing)}`).catch(() => undefined);
  if (isActing || actions !== started) return;
  if (next === undefined) isUnreachable = true;
  else accept(next);
  showProblem();
}

/**
 * Resolves to whether the action is on the disk. While one is under way, others are dropped: a key that was pressed
 * then would answer a text that the user has not seen.
 */
export async function act(action: Action, onSaved?: () => void): Promise<boolean> {
  if (isActing) return false;
  isActing = true;
  try {
    const next = await call<PageState>('act', { session: state().session, ...action });
    failure = '';
    onSaved?.();
    accept(next);
  } catch (error) {
    isUnreachable = error instanceof Unreachable;
    failure = isUnreachable ? 'That was not saved.' : `Not saved: ${(error as Error).message}`;
  }
  isActing = false;
  actions++;
  showProblem();
  if (failure !== '') void refresh();
  return failure === '';
}

/** Follows new estimates, other tabs, and a server that comes back. */
export async function follow(): Promise<void> {
  document.addEventListener('visibilitychange', refresh);
  for (;;) {
    if (!document.hidden || latest === undefined) await refresh();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
