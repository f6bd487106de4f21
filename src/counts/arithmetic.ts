import { sum } from '../base/arrays.js';
import { byCodePoint } from '../base/labels.js';
import { checkLimit, LIMITS } from '../base/limits.js';
import { termCount } from '../text/vocabulary/term-list.js';
import { unite } from '../text/vocabulary/term-order.js';
import { type Cells, type Counts, keepTerms, newCells, newTallies, totalsOf } from './counts.js';
import { gatherDigests, MOST_DIGESTS, relabelDigests } from './row-digests.js';

function trimmed(cells: Cells): Cells {
  const size = cells.starts[cells.starts.length - 1];
  const { starts, labels, occurrences, documents } = cells;
  return {
    starts,
    labels: labels.subarray(0, size),
    occurrences: occurrences.subarray(0, size),
    documents: documents.subarray(0, size),
  };
}

function withoutUnseenTerms(counts: Counts): Counts {
  const { totals, cells } = counts;
  const seen = new Uint32Array(termCount(counts.terms));
  let size = 0;
  for (let term = 0; term < seen.length; term++) {
    if (totals.documents[term] !== 0 || totals.occurrences[term] !== 0 || cells.starts[term + 1] > cells.starts[term])
      seen[size++] = term;
  }
  return keepTerms(counts, seen.subarray(0, size));
}

/** Drops the labels that `keeps` refuses, and the terms that are then unseen. With one label a row, their rows go too. */
export function keepLabels(counts: Counts, keeps: (label: string, index: number) => boolean): Counts {
  const isKept = counts.labels.map(keeps);
  if (!isKept.includes(false)) return withoutUnseenTerms(counts);
  let kept = 0;
  const newIndex = isKept.map((flag) => (flag ? kept++ : -1));
  const from = counts.cells;
  const cells = newCells(termCount(counts.terms), from.labels.length);
  for (let term = 0, to = 0; term < termCount(counts.terms); cells.starts[++term] = to) {
    for (let cell = from.starts[term]; cell < from.starts[term + 1]; cell++) {
      if (!isKept[from.labels[cell]]) continue;
      cells.labels[to] = newIndex[from.labels[cell]];
      cells.occurrences[to] = from.occurrences[cell];
      cells.documents[to++] = from.documents[cell];
    }
  }
  const labelDocuments = counts.labelDocuments.filter((_, label) => isKept[label]);
  const labels = new Set(counts.labels.filter((_, label) => isKept[label]));
  const keptOf = (own: string[]): string[] | undefined =>
    counts.multiLabel || labels.has(own[0]) ? own.filter((label) => labels.has(label)) : undefined;
  const rest = {
    ...counts,
    labels: [...labels],
    digests: relabelDigests(counts.digests, keptOf),
    labelDocuments,
    cells: trimmed(cells),
  };
  return withoutUnseenTerms(
    counts.multiLabel ? rest : { ...rest, documents: sum(labelDocuments), totals: totalsOf(cells) },
  );
}

/** The counts with some labels under other names. Labels that come to share a name are added up. */
export function renameLabels(counts: Counts, changes: ReadonlyMap<string, string>): Counts {
  if (changes.size === 0) return counts;
  const renamed = counts.labels.map((label) => changes.get(label) ?? label);
  const labels = [...new Set(renamed)].sort(byCodePoint);
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const newIndex = renamed.map((label) => indexOf.get(label) as number);
  const labelDocuments = new Float64Array(labels.length);
  for (const [from, to] of newIndex.entries()) labelDocuments[to] += counts.labelDocuments[from];
  const from = counts.cells;
  const cells = newCells(termCount(counts.terms), from.labels.length);
  for (let term = 0, size = 0; term < termCount(counts.terms); cells.starts[++term] = size) {
    const own = Array.from({ length: from.starts[term + 1] - from.starts[term] }, (_, at) => from.starts[term] + at);
    for (const cell of own.sort((a, b) => newIndex[from.labels[a]] - newIndex[from.labels[b]])) {
      const label = newIndex[from.labels[cell]];
      if (size === cells.starts[term] || cells.labels[size - 1] !== label) cells.labels[size++] = label;
      cells.occurrences[size - 1] += from.occurrences[cell];
      cells.documents[size - 1] += from.documents[cell];
    }
  }
  const digests = relabelDigests(counts.digests, (own) => own.map((label) => changes.get(label) ?? label));
  return { ...counts, labels, labelDocuments, cells: trimmed(cells), digests };
}

/**
 * a + b, or with `sign` -1, a - b. Labels and terms stay, even at zero. Nothing checks that a difference is possible, so
 * it has no digests.
 */
export function combine(a: Counts, b: Counts, sign: 1 | -1 = 1): Counts {
  const labels = [...new Set([...a.labels, ...b.labels])].sort(byCodePoint);
  checkLimit(labels.length, LIMITS.labels);
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const [aLabels, bLabels] = [a, b].map((side) =>
    Uint32Array.from(side.labels, (label) => indexOf.get(label) as number),
  );
  const labelDocuments = new Float64Array(labels.length);
  for (const [from, to] of aLabels.entries()) labelDocuments[to] += a.labelDocuments[from];
  for (const [from, to] of bLabels.entries()) labelDocuments[to] += sign * b.labelDocuments[from];

  const { terms, ids } = unite(a.terms, b.terms);
  const totals = newTallies(termCount(terms));
  const cells = newCells(termCount(terms), a.cells.labels.length + b.cells.labels.length);
  let aTerm = 0;
  let bTerm = 0;
  let aCell = 0;
  let bCell = 0;
  let to = 0;
  for (let term = 0; term < termCount(terms); cells.starts[++term] = to) {
    if (aTerm < ids[0].length && ids[0][aTerm] === term) {
      totals.occurrences[term] = a.totals.occurrences[aTerm];
      totals.documents[term] = a.totals.documents[aTerm++];
    }
    if (bTerm < ids[1].length && ids[1][bTerm] === term) {
      totals.occurrences[term] += sign * b.totals.occurrences[bTerm];
      totals.documents[term] += sign * b.totals.documents[bTerm++];
    }
    while (aCell < a.cells.starts[aTerm] || bCell < b.cells.starts[bTerm]) {
      const aLabel = aCell < a.cells.starts[aTerm] ? aLabels[a.cells.labels[aCell]] : labels.length;
      const bLabel = bCell < b.cells.starts[bTerm] ? bLabels[b.cells.labels[bCell]] : labels.length;
      cells.labels[to] = Math.min(aLabel, bLabel);
      if (aLabel <= bLabel) {
        cells.occurrences[to] = a.cells.occurrences[aCell];
        cells.documents[to] = a.cells.documents[aCell++];
      }
      if (bLabel <= aLabel) {
        cells.occurrences[to] += sign * b.cells.occurrences[bCell];
        cells.documents[to] += sign * b.cells.documents[bCell++];
      }
      if (cells.occurrences[to] !== 0 || cells.documents[to] !== 0) to++;
    }
  }
  checkLimit(to, LIMITS.cells);
  const documents = a.documents + sign * b.documents;
  return {
    labels,
    multiLabel: a.multiLabel || b.multiLabel,
    documents,
    labelDocuments,
    terms,
    totals,
    cells: trimmed(cells),
    digests:
      sign === 1 && documents <= MOST_DIGESTS && a.digests && b.digests
        ? gatherDigests([...a.digests, ...b.digests])
        : undefined,
  };
}

/** The sum of one or more counts, in pairs, so that many parts cost little more than their total size. */
export function addCounts(parts: readonly Counts[]): Counts {
  const half = parts.length >> 1;
  return half === 0 ? parts[0] : combine(addCounts(parts.slice(0, half)), addCounts(parts.slice(half)));
}

/** A label or term whose count has reached zero is gone. */
export function withoutZeros(counts: Counts): Counts {
  return keepLabels(counts, (_, label) => counts.labelDocuments[label] > 0);
}
