// Draws the text that is being labelled.
import { grouped } from '../../base/phrases.js';
import { element, one } from '../../web/browser/dom.js';
import { directionOf } from '../../web/direction.js';
import type { Card, Origin, PageState } from '../protocol.js';

/** A longer text is set smaller, as prose. */
const LONGEST_SHORT_TEXT = 280;

const ORIGINS: Record<Origin, string> = {
  random: 'Random, to test the model',
  picked: 'Picked to teach the model',
  searched: 'From your search',
  reviewed: 'This label may be wrong',
};

export function drawCard({ id, text, cut, fields, origin, entry }: Card): void {
  one('#origin').textContent = entry === undefined ? ORIGINS[origin] : 'Changing an earlier answer';
  one('#origin').className = `note ${entry === undefined ? origin : 'searched'}`;
  one('#row-id').textContent = id;
  one('#text').textContent = text.trim();
  one('#text').dir = directionOf(text);
  one('#text').classList.toggle('long', text.length > LONGEST_SHORT_TEXT);
  one('#cut').hidden = cut === 0;
  one('#cut').textContent = `${grouped(cut)} more characters are not shown.`;
  one('#fields').replaceChildren(
    ...fields.map(([name, value]) =>
      element('div', {}, element('dt', { dir: 'auto' }, name), element('dd', { dir: 'auto' }, value)),
    ),
  );
  one('#reading').scrollTop = 0;
  // Two texts may look alike, so a new one announces itself.
  if (matchMedia('(prefers-reduced-motion: no-preference)').matches)
    one('#reading').animate({ translate: ['0.5rem', '0'] }, 120);
}

export function drawEnd({ review, counts }: PageState): void {
  const heading =
    review?.suspects === 0 ? 'No label looks wrong' : review ? 'You have checked every suspect' : 'No text is left';
  const skipped = counts.skipped > 0 ? `The history has the ${grouped(counts.skipped)} that you skipped. ` : '';
  one('#done h2').textContent = heading;
  one('#done p').textContent = `${skipped}Everything is saved, so you can stop the app.`;
}
