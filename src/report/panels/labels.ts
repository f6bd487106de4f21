import { html } from 'hono/html';
import { counted, grouped, percent } from '../../base/phrases.js';
import type { LabelEvaluation } from '../../metrics/evaluation.js';
import type { Model } from '../../model/model.js';
import { strongestTerms } from '../../model/strongest-terms.js';
import type { Measured } from '../content.js';
import { folding, type Html, type Part, panel, quote, scroller } from '../markup.js';
import type { Samples } from './mistakes.js';

const TERMS_A_LABEL = 10;

function labelRow({ label, support, precision, recall, f, tp, fp, fn }: LabelEvaluation, samples: Samples): Html {
  const cell = (value: number, shown: unknown): Html =>
    html`<td data-value="${Number(value.toFixed(6))}">${shown}</td>`;
  const rate = (value: number, outOf: number): Html => cell(value, outOf === 0 ? '–' : percent(value));
  const bar = html`<span class="track"><span class="own" style="width:${percent(f)}"></span></span><span class="rate">${percent(f)}</span>`;
  const title = `${label}: missed in ${counted(fn, 'document')}, wrongly given to ${grouped(fp)}`;
  const mistakes = samples.opener([label], title, grouped(fp + fn));
  return html`<tr><th scope="row">${quote(label)}</th>${cell(f, bar)}${rate(precision, tp + fp)}${rate(recall, support)}${cell(support, grouped(support))}${cell(fp + fn, mistakes)}</tr>`;
}

export function labelsPanel({ evaluation: { labels }, beta }: Measured, samples: Samples): Html {
  const heads = ['label', `F${beta}`, 'precision', 'recall', 'documents', 'mistakes'].map(
    (name) => html`<th scope="col"><button>${name}</button></th>`,
  );
  const rows = labels.toSorted((a, b) => b.support - a.support || a.f - b.f).map((label) => labelRow(label, samples));
  const table = html`<table class="figures sortable"><thead><tr>${heads}</tr></thead><tbody>${rows}</tbody></table>`;
  const note = html`Precision is how often a label is right when it is given, recall how often it is found when it is true, and F blends the two. Largest first, then weakest. <span class="on-screen">Choose a heading to sort.</span>`;
  return panel('Each label', note, folding(rows.length, scroller('Figures of each label', table)));
}

export function termsPanel(model: Model): Part {
  const { labelDocuments } = model.trainedOn;
  const rows = strongestTerms(model, TERMS_A_LABEL)
    .map((strongest, at) => ({ ...strongest, documents: labelDocuments[at] }))
    .filter(({ terms }) => terms.length > 0)
    .sort((a, b) => b.documents - a.documents)
    .map(
      ({ label, terms, documents }) =>
        html`<tr><th scope="row">${quote(label)} <span class="note">${counted(documents, 'training row')}</span></th><td>${terms.map(({ term }) => html`<span class="chip">${quote(term)}</span> `)}</td></tr>`,
    );
  if (rows.length === 0) return undefined;
  const note =
    'The terms that speak most for each label, strongest first. Names, dates or boilerplate here mean that the model has found a shortcut.';
  return panel(
    'What the model looks for',
    note,
    folding(rows.length, html`<table class="terms"><tbody>${rows}</tbody></table>`),
  );
}
