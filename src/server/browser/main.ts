import type { Model } from '../../model/model.js';
import { call } from '../../web/browser/call.js';
import { element, one } from '../../web/browser/dom.js';

type Prediction = ReturnType<Model['predict']>;
type Explanation = ReturnType<Model['explain']>;

const percent = (fraction: number): string => `${fraction > 0.999 ? '>99.9' : (100 * fraction).toFixed(1)}%`;
const REASONS: Record<string, string> = {
  'no-evidence': 'The model knows nothing in this text.',
  'low-confidence': 'The model is not sure enough.',
};
const input = one<HTMLTextAreaElement>('#text');

function row(name: string, share: number, figure: string): HTMLElement {
  const bar = element('span', { className: share < 0 ? 'bar against' : 'bar' });
  bar.style.width = `${100 * Math.abs(share)}%`;
  return element('li', {}, element('bdi', {}, name), bar, element('span', {}, figure));
}

function say(verdict: string, note: string): void {
  one('#verdict').textContent = verdict;
  one('#note').textContent = note;
  one('#details').hidden = true;
}

function show(
  { predicted, predictedLabels, confidence, abstained, top = [] }: Prediction,
  { best, against, terms }: Explanation,
): void {
  if (abstained) say('No answer', REASONS[abstained]);
  else say(predictedLabels?.join(', ') || predicted || 'No label', `Confidence ${percent(confidence)}`);
  one('#labels').replaceChildren(...top.map(({ label, probability }) => row(label, probability, percent(probability))));
  const strongest = terms.slice(0, 8);
  const scale = Math.abs(strongest[0]?.contribution) || 1;
  const signed = (value: number): string => (value < 0 ? '−' : '+') + Math.abs(value).toFixed(2);
  one('#why').textContent = `Why “${best}”${against ? ` rather than “${against}”` : ''}`;
  one('#terms').replaceChildren(
    ...strongest.map(({ term, contribution }) => row(term, contribution / scale, signed(contribution))),
  );
  one('section:has(#terms)').hidden = strongest.length === 0;
  one('#details').hidden = abstained === 'no-evidence';
}

async function update(): Promise<void> {
  const text = input.value;
  if (text.trim() === '') return say('', '');
  // Answers can overtake one another, so each is shown only if its text is still there.
  try {
    const answers = await Promise.all([
      call<Prediction>('predict', { text, top: 8 }),
      call<Explanation>('explain', { text }),
    ]);
    if (input.value === text) show(...answers);
  } catch (error) {
    if (input.value === text) say('The request failed', (error as Error).message);
  }
}

input.addEventListener('input', update);
one('#curl').textContent = `curl ${new URL('predict', location.href)} -d '{"text": "your text", "top": 3}'`;
void update();
const { method, labels } = await call<ReturnType<Model['describe']>>('model');
const more = labels.length > 8 ? ` and ${(labels.length - 8).toLocaleString('en')} more` : '';
one('#model').textContent = `Method: ${method}. Labels: ${labels.slice(0, 8).join(', ')}${more}.`;
