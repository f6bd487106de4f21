// What is said of training data before anything is learned from it, whichever way it was read.

import { type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { labelsIn } from '../../base/kinds.js';
import { counted, grouped, listed, quoted } from '../../base/phrases.js';
import { speltAs, warnOfLoneLabels } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import type { Counts } from '../../counts/counts.js';
import { parseSelection } from '../../counts/options.js';
import { eligibleTerms } from '../../counts/selection.js';
import { FIELD, RULE } from '../../text/terms.js';
import { lowerBound, type TermList, termAt, termCount } from '../../text/vocabulary/term-list.js';
import { PRESETS } from '../presets.js';
import type { Recipe } from '../recipe.js';

const LABEL_REMEDY = `Give each row a label, or say where the labels are with ${option('labelColumn')} or ${option('as')}. If each line starts with its label, pass ${option('format', 'labelled-lines')}.`;

export function checkRows(labelled: number, unlabelled: number, controls: Controls): void {
  if (labelled + unlabelled === 0)
    throw new BagwiseError('too-little-data', `the data has no rows. Check the path and ${option('format')}.`);
  if (labelled === 0)
    throw new BagwiseError('too-little-data', `no labels in ${counted(unlabelled, 'row')}. ${LABEL_REMEDY}`);
  if (unlabelled > 0) warn(controls, `skipped ${counted(unlabelled, 'row')} with no label.`);
}

/** Whether to keep a label, by the `labels` option. A label that it names and the data lacks is likely a slip. */
export function labelFilter(
  found: readonly string[],
  { given }: Recipe,
  controls: Controls,
): (label: string) => boolean {
  const chosen = labelsIn(given.labels, found);
  if (chosen === undefined) return () => true;
  const foundSet = new Set(found);
  const chosenSet = new Set(speltAs(found, chosen));
  const missing = [...chosenSet].filter((label) => !foundSet.has(label));
  const message = `${option('labels')} names ${listed(missing)}, which the data lacks. It has ${listed(found)}.`;
  if (missing.length === chosenSet.size) throw new BagwiseError('too-little-data', message);
  if (missing.length > 0) warn(controls, message);
  return (label) => chosenSet.has(label);
}

type Labelling = Pick<Counts, 'labels' | 'labelDocuments' | 'multiLabel'>;

/** Only an open model may have a single label, since it can learn more. */
export function checkLabels(
  { labels, labelDocuments, multiLabel }: Labelling,
  isOpen: boolean,
  controls: Controls,
): void {
  if (labels.length === 0) throw new BagwiseError('too-little-data', `the data has no labels. ${LABEL_REMEDY}`);
  if (labels.length === 1 && !multiLabel) {
    const problem = `the data has only one label, ${quoted(labels[0])}`;
    if (!isOpen) throw new BagwiseError('too-little-data', `${problem}. Add rows with another label.`);
    warn(controls, `${problem}. The model gives no answer until it learns another.`);
  }
  warnOfLoneLabels(new Map(labels.map((label, at) => [label, labelDocuments[at]])), controls);
}

/** A misspelt field, in `fields` or in a rule, would otherwise pass in silence. A preset's may well go unused. */
function warnOfUnusedExtras(terms: TermList, { fields, rules, preset, given }: Recipe, controls: Controls): void {
  const termFrom = (start: string): string => {
    const id = lowerBound(terms, start);
    return id < termCount(terms) ? termAt(terms, id) : '';
  };
  const isOwn = (option: 'fields' | 'rules'): boolean => !preset || given[option] !== PRESETS[preset][option];
  const empty = (fields ?? []).filter((name) => !termFrom(`${FIELD}${name}:`).startsWith(`${FIELD}${name}:`));
  const unmet = ruleNames(rules ?? '').filter((name) => termFrom(RULE + name) !== RULE + name);
  const remedy = '`bagwise convert` shows the fields.';
  if (empty.length > 0 && isOwn('fields'))
    warn(controls, `no row has anything in ${listed(empty)}, which ${option('fields')} names. ${remedy}`);
  if (unmet.length > 0 && isOwn('rules'))
    warn(controls, `no row meets the rule${unmet.length > 1 ? 's' : ''} ${listed(unmet)}. ${remedy}`);
}

/** The first word of each line that is no comment. The rules have been checked, and their parser is large to load. */
function ruleNames(rules: string): string[] {
  return rules.split(/[\r\n]/).flatMap((line) => /^[^\s:#]+/.exec(line.trim())?.[0] ?? []);
}

export function checkExtracted(terms: TermList, recipe: Recipe, controls: Controls): void {
  if (termCount(terms) === 0) {
    const remedy = `Check ${option('textColumn')}, and any ${option('tokenPattern')} or ${option('stopWords')}; \`bagwise convert\` shows what was read.`;
    throw new BagwiseError('too-little-data', `the texts have no terms. ${remedy}`);
  }
  warnOfUnusedExtras(terms, recipe, controls);
}

export function checkTerms(counts: Counts, recipe: Recipe, controls: Controls): void {
  if (recipe.method === 'majority') return;
  checkExtracted(counts.terms, recipe, controls);
  const all = termCount(counts.terms);
  const eligible = eligibleTerms(counts, recipe).length;
  if (eligible === 0) {
    const flags = [
      recipe.minCount > 1 && option('minCount', recipe.minCount),
      recipe.dropShared && option('dropShared'),
    ].filter(Boolean);
    throw new BagwiseError(
      'too-little-data',
      `none of the ${grouped(all)} terms is left after ${flags.join(' and ')}. Select less strictly.`,
    );
  }
  if (recipe.select !== undefined && parseSelection(recipe.select).size > eligible) {
    inform(
      controls,
      `${option('select', recipe.select)} asks for more than the ${counted(eligible, 'term')} that there are, so all are kept.`,
    );
  }
}
