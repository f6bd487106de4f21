import { counted, grouped, percent } from '../../base/phrases.js';
import { accuracyName } from '../../metrics/wording.js';
import type { ModelComparison } from './compare.js';

/** A difference between two shares in percentage points, with its sign. */
export function points(difference: number): string {
  return `${difference < 0 ? '-' : '+'}${Math.abs(100 * difference).toFixed(1)}`;
}

function labelVerdictOf({ documents, changed, old, unseen }: ModelComparison): string {
  if (changed === 0) return `The two models give the same labels to all ${counted(documents, 'row')}.`;
  if (old === undefined || unseen === undefined || old.documents === 0) {
    const change = `${grouped(changed)} of ${counted(documents, 'row')} (${percent(changed / documents)})`;
    return `The new model labels ${change} differently, and without true labels these rows cannot tell which is better.`;
  }
  if (unseen.documents === 0)
    return 'These rows cannot tell which model is better: each was in the training data of one.';
  const { fixed, broken, difference, significant } = unseen;
  const winner = fixed > broken ? 'new' : 'old';
  const verdict = significant ? `The ${winner} model is better` : 'These rows cannot tell which model is better';
  const rows = `${counted(unseen.documents, 'row')}${unseen.documents < old.documents ? ' that neither was trained on' : ''}`;
  const change = `${accuracyName(old)} ${points(difference.accuracy)} points`;
  const interval = `95% interval ${points(difference.low)} to ${points(difference.high)}`;
  return `${verdict}: of ${rows}, the new one fixes ${grouped(fixed)} and breaks ${grouped(broken)} (${change}, ${interval}).`;
}

/** Says which model is better, or that the rows cannot tell. Equal labels can hide a lost threshold, so that is said too. */
export function verdictOf(comparison: ModelComparison): string {
  const { old, new: next, answered } = comparison;
  const { wrong } = answered;
  const verdict = labelVerdictOf(comparison);
  const withholdsFewer = old && next && next.answered.coverage > old.answered.coverage;
  if (!(withholdsFewer && wrong?.significant && wrong.new > wrong.old)) return verdict;
  const rise = `wrong answers rise from ${percent(wrong.old)} of rows to ${percent(wrong.new)}`;
  return `${verdict} The new one withholds fewer answers, and ${rise}.`;
}
