// Keeps the answer in step with the text and with the model that is being served.
import { counted, grouped } from '../../base/phrases.js';
import type { ModelDescription } from '../../model/description.js';
import { call, Unreachable } from '../../web/browser/call.js';
import { nameElement, one } from '../../web/browser/dom.js';
import { clearAnswer, type ExplainedPrediction, MOST_ROWS, showAnswer } from './answer.js';
import { fitFormTo, onTyping, typedDocument } from './form.js';

const POLL_MS = 1000;
const MOST_NAMES = 5;

/** The id of the model that the page shows. It is forgotten when the server is lost, so that all is asked again. */
let shownId: string | undefined;
let asking = new AbortController();

function report(error?: Error): void {
  const trouble = one('#trouble');
  const isLost = error instanceof Unreachable;
  const message = isLost ? `${error.message} The page keeps trying.` : error ? `No answer: ${error.message}` : '';
  // A screen reader would repeat a message that is written again.
  if (trouble.textContent !== message) trouble.textContent = message;
  trouble.hidden = error === undefined;
  if (isLost) shownId = undefined;
}

async function ask(): Promise<void> {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const typed = typedDocument();
  const result = one('#result');
  result.classList.toggle('stale', typed !== undefined && one('#verdict').hasChildNodes());
  try {
    if (typed === undefined) clearAnswer();
    else showAnswer(await call<ExplainedPrediction>('explain', { ...typed, predict: { top: MOST_ROWS } }, signal));
    report();
  } catch (error) {
    if (signal.aborted) return;
    report(error as Error);
    if (error instanceof Unreachable) return;
    clearAnswer();
  }
  result.classList.remove('stale');
}

function showModel({ id, method, labels }: ModelDescription): void {
  const names = labels.slice(0, MOST_NAMES).flatMap((label) => [', ', nameElement(label)]);
  const more = labels.length > MOST_NAMES ? ` and ${grouped(labels.length - MOST_NAMES)} more` : '';
  const start = `Model ${id}, method ${method}, with ${counted(labels.length, 'label')}: `;
  one('#model').replaceChildren(start, ...names.slice(1), `${more}.`);
}

async function followModel(): Promise<void> {
  if ((await call<{ id: string }>('health')).id === shownId) return;
  const model = await call<ModelDescription>('model');
  shownId = model.id;
  showModel(model);
  fitFormTo(model);
  await ask();
}

one('#curl').textContent = `curl ${new URL('predict', location.href)} -d '{"text": "your text", "top": 3}'`;
onTyping(ask);
for (;;) {
  if (!document.hidden) await followModel().catch(report);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
