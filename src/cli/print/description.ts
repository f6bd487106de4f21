import { counted, grouped, percent, sized } from '../../base/phrases.js';
import { flagOf } from '../../base/remedies.js';
import { formatInterval } from '../../metrics/wording.js';
import type { ModelDescription } from '../../model/description.js';
import type { StrongestTerms } from '../../model/explain/strongest-terms.js';
import { paragraphs } from './evaluation.js';
import { table } from './table.js';

function settingRows(settings: ModelDescription['settings']): string[][] {
  const spelt = (name: string, value: unknown): string => {
    if (name === 'stopWords') return counted((value as string[]).length, 'word');
    if (name === 'rules') return counted(String(value).split('\n').length, 'rule');
    if (name === 'remove') return (value as string[]).map((pattern) => `/${pattern}/`).join(' ');
    return value === true ? 'on' : String(value);
  };
  return Object.entries(settings)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => [flagOf(name), spelt(name, value)]);
}

function estimateRows({ estimate, open, multiLabel, minConfidence }: ModelDescription): string[][] {
  if (estimate === undefined && !open)
    return [['estimate', 'none, and its confidence is not calibrated: run `bagwise calibrate`']];
  if (estimate === undefined) return [['estimate', 'none: `bagwise test` and `bagwise cv` measure an open model']];
  const { documents, accuracy, majorityBaseline, micro, macro, answered } = estimate;
  const scope = `95% interval ${formatInterval(estimate)}, on ${counted(documents, 'held-out document')}`;
  const threshold = minConfidence > 0 ? `, from a confidence of ${minConfidence.toFixed(3)}` : '';
  const right = `${percent(answered.accuracy)} of these are ${multiLabel ? 'exact matches' : 'right'}`;
  const withholds = minConfidence > 0 || answered.coverage < 1;
  return [
    [multiLabel ? 'exact match' : 'accuracy', `${percent(accuracy)} (${scope})`],
    ['majority baseline', percent(majorityBaseline)],
    ...(multiLabel ? [['micro F1', percent(micro.f)]] : []),
    ['macro F1', percent(macro.f)],
    ...(withholds ? [['answers', `${percent(answered.coverage)} of texts${threshold}; ${right}`]] : []),
  ];
}

/** What a model is, how good, and what it looks for. */
export function formatDescription(
  description: ModelDescription,
  bytes: number,
  strongest: readonly StrongestTerms[],
): string {
  const { id, method, open, labels, multiLabel, documents, terms, settings } = description;
  const facts = [
    ['id', id],
    ['method', `${method} (${open ? 'open' : 'final'})`],
    ['labels', `${grouped(labels.length)} (${multiLabel ? 'any number' : 'one'} a document)`],
    ['size', `${sized(bytes)}: ${counted(terms, 'term')} from ${counted(documents, 'document')}`],
    ...estimateRows(description),
    [],
    ...settingRows(settings),
  ];
  const lists = strongest.map(({ label, terms }) => [label, terms.map(({ term }) => term).join(' · ')]);
  return paragraphs(
    table(facts, { header: false, align: 'll' }),
    terms === 0 ? '' : table([['label', 'strongest terms'], ...lists], { align: 'll' }),
  );
}
