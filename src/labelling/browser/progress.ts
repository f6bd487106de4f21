// How far the work has come, and the files to take away.
import { counted, grouped } from '../../base/phrases.js';
import { element, nameElement, one } from '../../web/browser/dom.js';
import type { PageState } from '../protocol.js';
import { curveOf } from './curve.js';
import { complain, onState, state } from './server.js';
import { isSame, wholePercent } from './words.js';

const MOST_BARS = 10;
let showsAllBars = false;

function drawTally({ counts, review }: PageState): void {
  const done = review
    ? `${grouped(review.checked)} of ${counted(review.suspects, 'suspect')} checked`
    : `${grouped(counts.labelled)} of ${grouped(counts.rows)} labelled`;
  one('#tally').textContent = done + (counts.skipped > 0 ? ` · ${grouped(counts.skipped)} skipped` : '');
}

function drawEstimate({ outlook: { curve, advice }, multiLabel }: PageState): void {
  const now = curve.at(-1);
  one('#advice').textContent = advice;
  one('#curve').replaceChildren(...(curve.length > 1 ? [curveOf(curve)] : []));
  for (const part of ['#estimate', '#range']) one(part).hidden = now === undefined;
  if (now === undefined) return;
  const [low, high] = now.interval.map(wholePercent);
  const what = multiLabel ? ' of new texts get exactly their labels' : ' of new texts get the right label';
  one('#estimate').replaceChildren(element('strong', {}, wholePercent(now.accuracy)), what);
  one('#range').textContent = `Probably ${low} to ${high}, judged by ${counted(now.scored, 'text')}.`;
}

function drawBars({ labels, counts }: PageState): void {
  const isLong = labels.length > 1.5 * MOST_BARS;
  // In a long list, what matters is which labels lack rows.
  const ordered = isLong ? labels.toSorted((a, b) => a.rows - b.rows) : labels;
  const none = counts.none > 0 ? [{ label: 'None of these', rows: counts.none }] : [];
  const most = Math.max(1, ...[...labels, ...none].map(({ rows }) => rows));
  const items = [...(isLong && !showsAllBars ? ordered.slice(0, MOST_BARS) : ordered), ...none].map(
    ({ label, rows }) => {
      const bar = element('span');
      bar.style.width = `${(100 * rows) / most}%`;
      return element('li', {}, nameElement(label), element('span', { className: 'bar' }, bar), grouped(rows));
    },
  );
  one('#bars').replaceChildren(...items);
  one('#all-bars').hidden = !isLong;
  one('#all-bars').textContent = showsAllBars
    ? 'Show only the rarest'
    : `These are the rarest. Show all ${grouped(labels.length)}`;
}

/** Training may take longer than `call` waits. */
async function download(button: HTMLButtonElement, route: string, name: string): Promise<void> {
  if (button.ariaBusy === 'true') return;
  button.ariaBusy = 'true';
  try {
    const response = await fetch(route);
    if (!response.ok) throw new Error((await response.json()).error.message);
    const href = URL.createObjectURL(await response.blob());
    element('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    complain('');
  } catch (error) {
    complain(`There is no ${route} to download: ${(error as Error).message}`);
  }
  button.ariaBusy = 'false';
}

export function startProgress(): void {
  onState((now, before) => {
    drawTally(now);
    if (!isSame(now.outlook, before?.outlook)) drawEstimate(now);
    if (!isSame([now.labels, now.counts], [before?.labels, before?.counts])) drawBars(now);
    if (now.command !== before?.command) one('#command').textContent = now.command;
  });
  one('#all-bars').onclick = () => {
    showsAllBars = !showsAllBars;
    drawBars(state());
  };
  for (const route of ['table', 'model'] as const) {
    const button = one<HTMLButtonElement>(`#get-${route}`);
    button.onclick = () => download(button, route, state().fileNames[route]);
  }
}
