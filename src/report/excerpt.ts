// A user's text as a report shows it: as it was written, with its weightiest words marked, and cut if it is long.
import { type MarkedText, type Piece, piecesOf } from '../model/explain/marked-text.js';
import { maskedSpans } from '../text/rewriting/mask.js';
import { normalise } from '../text/tokens/normalise.js';

const LONGEST_WHOLE = 450;
const KEPT_WORDS = 8;
const CONTEXT = 35;
const GAP: Piece = { text: ' […] ', strength: 0 };

/** A character with those that normalising may join to it: marks, Korean vowels and voicing signs. */
const CLUSTER = /.(?:[\p{M}\u1160-\u11ff\u314f-\u3163]|\uff9e|\uff9f)*/gsu;

/** Gives what was written in place of a stretch of the normalised text or, if the two cannot be lined up, the stretch. */
function writtenSlicer(written: string, normalised: string): (start: number, end: number) => string {
  const positions: number[] = [];
  let rebuilt = '';
  for (const { 0: cluster, index } of written === normalised ? [] : written.matchAll(CLUSTER)) {
    rebuilt += cluster < '\x80' && cluster.length === 1 ? cluster : normalise(cluster);
    while (positions.length < rebuilt.length) positions.push(index);
  }
  if (rebuilt !== normalised) return (start, end) => normalised.slice(start, end);
  positions.push(written.length);
  return (start, end) => written.slice(positions[start], positions[end]);
}

/** The whole text in pieces. `words` are placed in its normalised form, where masking looks too. */
export function writtenPieces(written: string, words: MarkedText['words'], masks: boolean): Piece[] {
  const text = normalise(written);
  const slice = writtenSlicer(written, text);
  const hidden = masks ? maskedSpans(text) : [];
  let end = 0;
  const pieces = piecesOf({ text, words }).map(({ text: part, strength }) => {
    let done = end;
    const start = end;
    end += part.length;
    let shown = '';
    for (const span of hidden.filter((span) => span.end > start && span.start < end)) {
      if (span.start >= start) shown += slice(done, span.start) + span.placeholder;
      done = Math.min(span.end, end);
    }
    return { text: shown + slice(done, end), strength };
  });
  return pieces.filter((piece) => piece.text !== '');
}

/** The two ends of some pieces, with a gap between them if that saves much. */
function bridged(pieces: readonly Piece[], head: number, tail: number): readonly Piece[] {
  const text = pieces.map((piece) => piece.text).join('');
  if (text.length <= head + tail + CONTEXT) return pieces;
  // Each end stops at a space only if one is near, because Chinese and Thai may have none for a whole sentence.
  const ends = [
    text.slice(0, head).replace(/ \S{0,15}$/, ''),
    text.slice(text.length - tail).replace(/^\S{0,15} /, ''),
  ];
  const [start, end] = ends.map((part) => ({ text: part.replace(/\p{Surrogate}/gu, ''), strength: 0 }));
  return [start, GAP, end];
}

/** A short text whole, and of a long one its start and the surroundings of its weightiest words. */
export function excerptOf(pieces: readonly Piece[]): readonly Piece[] {
  if (pieces.reduce((length, { text }) => length + text.length, 0) <= LONGEST_WHOLE) return pieces;
  const weightiest = pieces
    .map(({ strength }, at) => ({ at, weight: Math.abs(strength) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  if (weightiest.length === 0) return bridged(pieces, LONGEST_WHOLE, 0);
  const kept = weightiest.slice(0, KEPT_WORDS).map(({ at }) => at);
  const excerpt: Piece[] = [];
  let done = 0;
  for (const at of kept.sort((a, b) => a - b)) {
    excerpt.push(...bridged(pieces.slice(done, at), done === 0 ? 2 * CONTEXT : CONTEXT, CONTEXT), pieces[at]);
    done = at + 1;
  }
  return [...excerpt, ...bridged(pieces.slice(done), CONTEXT, 0)];
}
