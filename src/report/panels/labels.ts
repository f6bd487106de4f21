import { html } from 'hono/html';
import { counted, grouped, percent } from '../../base/phrases.js';
import { isMultiLabel, type LabelEvaluation } from '../../metrics/evaluation.js';
import { accuracyName, formatInterval } from '../../metrics/wording.js';
import { strongestTerms } from '../../model/explain/strongest-terms.js';
import type { Model } from '../../model/model.js';
import type { Measured } from '../content.js';
import type { Examples } from '../examples.js';
import {
  bar,
  chips,
  countCell,
  figureTable,
  folding,
  isolated,
  type Part,
  panel,
  quote,
  rateCell,
  type SortedCell,
} from '../markup.js';
import type { Privacy } from '../privacy.js';

const TERMS_A_LABEL = 10;
const UNDEFINED: SortedCell = { value: -1, shown: '–' };

function barCell(value: number, interval?: readonly number[]): SortedCell {
  return { value, shown: html`${bar(value, { interval })}<span class="rate">${percent(value)}</span>` };
}

export function labelsPanel({ evaluation, beta, stored }: Measured, examples: Examples): Part {
  const { labels } = evaluation;
  if (labels.length === 0) return undefined;
  const hasRanking = labels.some(({ averagePrecision }) => averagePrecision !== undefined);
  const hasKappa = isMultiLabel(evaluation);
  const rate = (value: number | undefined): SortedCell => (value === undefined ? UNDEFINED : rateCell(value));
  const thresholds = new Map(Object.entries(stored?.thresholds ?? {}));
  const decimal = (value: number | undefined): SortedCell =>
    value === undefined ? UNDEFINED : { value, shown: value.toFixed(2) };
  function mistakesOf({ label, fp, fn }: LabelEvaluation): SortedCell {
    const title = `${isolated(label)}: missed in ${counted(fn, 'document')}, wrongly given to ${grouped(fp)}`;
    return countCell(fp + fn, examples.opener([label], title, fp + fn, grouped(fp + fn)));
  }
  type Column = [name: string, cellOf: (figures: LabelEvaluation) => SortedCell, isShown?: boolean];
  const all: Column[] = [
    [`F${beta}`, ({ f }) => barCell(f)],
    ['precision', ({ precision, tp, fp }) => rate(tp + fp === 0 ? undefined : precision)],
    ['recall', ({ recall, support }) => rate(support === 0 ? undefined : recall)],
    ['average precision', ({ averagePrecision }) => rate(averagePrecision), hasRanking],
    ['kappa', ({ kappa }) => decimal(kappa), hasKappa],
    ['threshold', ({ label }) => decimal(thresholds.get(label)), thresholds.size > 0],
    ['documents', ({ support }) => countCell(support)],
    ['mistakes', mistakesOf],
  ];
  const columns = all.filter(([, , isShown = true]) => isShown);
  const rows = labels
    .toSorted((a, b) => b.support - a.support || a.f - b.f)
    .map((figures) => [quote(figures.label), ...columns.map(([, cellOf]) => cellOf(figures))]);
  const header = ['label', ...columns.map(([name]) => name)];
  const note = html`Precision is how often a label is right when it is given, recall how often it is found when it is true, and F blends the two. ${hasRanking && 'Average precision rates the label over all thresholds. '}Largest first, then weakest. <span class="on-screen">Choose a heading to sort.</span>`;
  return panel(
    'Each label',
    note,
    figureTable('Figures of each label', [header, ...rows], { sorts: true, noun: 'label' }),
  );
}

/** The figures for each value of the column that `--by` names. */
export function slicesPanel({ evaluation, slices, beta }: Measured, privacy: Privacy): Part {
  if (slices === undefined) return undefined;
  const header = ['value', accuracyName(evaluation), '95% interval', `macro F${beta}`, 'answered', 'documents'];
  const rows = slices.map(({ value, accuracy, interval, macro, answered, documents }) => [
    value === '' ? '(none)' : quote(privacy.value(value)),
    barCell(accuracy, interval),
    { value: interval[0], shown: formatInterval({ interval }) },
    rateCell(macro.f),
    rateCell(answered.coverage),
    countCell(documents),
  ]);
  const note = 'The figures for each value of the chosen column. Where intervals overlap widely, a gap may be chance.';
  return panel(
    'Each group',
    note,
    figureTable('Figures of each group', [header, ...rows], { sorts: true, noun: 'value' }),
  );
}

export function termsPanel(model: Model, privacy: Privacy): Part {
  const { labelDocuments } = model.trainedOn;
  const rows = strongestTerms(model, TERMS_A_LABEL)
    .map((strongest, at) => ({ ...strongest, documents: labelDocuments[at] }))
    .filter(({ terms }) => terms.length > 0)
    .sort((a, b) => b.documents - a.documents)
    .map(
      ({ label, terms, documents }) =>
        html`<tr><th scope="row">${quote(label)} <span class="note">${counted(documents, 'training row')}</span></th><td>${chips(terms.map(({ term }) => privacy.value(term)))}</td></tr>`,
    );
  if (rows.length === 0) return undefined;
  const note =
    'The terms that speak most for each label, strongest first. Names, dates or boilerplate here mean that the model has found a shortcut.';
  const table = html`<table class="terms"><tbody>${rows}</tbody></table>`;
  return panel('What the model looks for', note, folding(rows.length, 'label', table));
}
