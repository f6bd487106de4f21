import { load } from 'bagwise/predict';

const [input, verdict, labels, why, template] = ['text', 'verdict', 'labels', 'why', 'row'].map((id) =>
  document.getElementById(id),
);

/** Lets a long_name break after an underscore, and keeps an Arabic one from reordering the words around it. */
const shown = (name) => `\u2068${name.replaceAll('_', '_\u200b')}\u2069`;

// Labels and terms come from users' text, so they go into the page through `textContent`.
function rowFor({ label, probability }) {
  const row = template.content.cloneNode(true);
  const [name, bar, figure] = row.firstElementChild.children;
  name.textContent = shown(label);
  bar.value = probability;
  bar.ariaLabel = label;
  figure.textContent = `${Math.round(100 * probability)}%`;
  return row;
}

function reasonFor({ label, terms }) {
  const words = terms.filter(({ contribution }) => contribution > 0).map(({ term }) => `“${shown(term)}”`);
  return words.length === 0 ? '' : `${shown(label)}: mostly because of ${words.slice(0, 4).join(', ')}.\n`;
}

function update(model) {
  const { predicted, predictedLabels = [predicted], abstained, top } = model.predict(input.value, { top: 5 });
  verdict.textContent = abstained ? 'No answer' : predictedLabels.map(shown).join(', ') || 'No label applies';
  labels.replaceChildren(...(abstained ? [] : top.map(rowFor)));
  // A model that gives many labels to a text has reasons for each.
  const { terms, labels: reasons = [{ label: predicted, terms }] } = model.explain(input.value);
  why.textContent = abstained ? 'The model cannot tell where this belongs.' : reasons.map(reasonFor).join('');
}

async function bytesOf(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} gave ${response.status}. Make it first: see README.md.`);
  return response.arrayBuffer();
}

/** Only a model that was trained with an encoder makes the page fetch one, and the code to run it. */
async function loadWithEncoder(bytes) {
  try {
    return await load(bytes);
  } catch (error) {
    if (error.code !== 'mismatch') throw error;
    const { loadEncoder } = await import('bagwise/encoder');
    return load(bytes, { encoder: await loadEncoder(await bytesOf('tickets.encoder')) });
  }
}

try {
  verdict.textContent = 'Loading the model…';
  why.textContent = '';
  const model = await loadWithEncoder(await bytesOf('tickets.bagwise'));
  input.addEventListener('input', () => update(model));
  update(model);
} catch (error) {
  verdict.textContent = 'The model did not load';
  why.textContent = error.message;
}
