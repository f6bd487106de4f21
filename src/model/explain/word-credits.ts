import type { Analyser } from '../../text/analyser.js';
import { type Span, tokenise } from '../../text/tokens/tokenise.js';

/** A span is its start, its end and the number of its text. */
const SPAN = 3;

/** Spans of a text, in order, each with a credit. A text may have millions, so they are not objects. */
class CreditedSpans {
  size = 0;
  spans = new Int32Array(16);
  readonly credits: Float64Array;
  /** The first span that the last stretch touched. Stretches come nearly in order. */
  #near = 0;

  constructor(spans: Iterable<Span>, numberOf: (text: string) => number) {
    for (const { text, start, end } of spans) {
      const at = SPAN * this.size++;
      if (at + SPAN > this.spans.length) {
        const earlier = this.spans;
        this.spans = new Int32Array(4 * at);
        this.spans.set(earlier);
      }
      this.spans[at] = start;
      this.spans[at + 1] = end;
      this.spans[at + 2] = numberOf(text);
    }
    this.credits = new Float64Array(this.size);
  }

  /** The first span that ends after a position. */
  #firstAfter(start: number): number {
    const { size, spans } = this;
    let first = this.#near;
    while (first > 0 && spans[SPAN * (first - 1) + 1] > start) first--;
    while (first < size && spans[SPAN * first + 1] <= start) first++;
    this.#near = first;
    return first;
  }

  has(start: number, end: number): boolean {
    const first = this.#firstAfter(start);
    return first < this.size && this.spans[SPAN * first] === start && this.spans[SPAN * first + 1] === end;
  }

  /** Shares an amount equally among the spans that a stretch touches, and says whether there were any. */
  spread(amount: number, start: number, end: number): boolean {
    const { size, spans, credits } = this;
    const first = this.#firstAfter(start);
    let after = first;
    while (after < size && spans[SPAN * after] < end) after++;
    for (let span = first; span < after; span++) credits[span] += amount / (after - first);
    return after > first;
  }
}

/** Symbols and stop words, which character n-grams cover although they are no tokens. */
function* spansBetween({ size, spans }: CreditedSpans, folded: string): Iterable<Span> {
  for (let next = 0, from = 0; next <= size; from = spans[SPAN * next++ + 1]) {
    const gap = folded.slice(from, next < size ? spans[SPAN * next] : undefined);
    if (gap === ' ') continue;
    for (const { text, start, end } of tokenise(gap, true)) yield { text, start: from + start, end: from + end };
  }
}

/** Credits what word pairs and character n-grams contribute to the words that they come from. */
export class WordCredits {
  /** The text that positions refer to. */
  readonly folded: string;
  readonly #tokens: CreditedSpans;
  readonly #others: CreditedSpans;
  /** The distinct texts of the spans, and the names of what has no place in the text, with their numbers. */
  readonly #numbers = new Map<string, number>();
  /** By number, what was credited to a name. */
  readonly #named: number[] = [];

  constructor(analyser: Analyser, text: string) {
    const numberOf = (name: string): number => this.#numberOf(name);
    this.folded = analyser.fold(analyser.clean(text));
    this.#tokens = new CreditedSpans(analyser.tokens(this.folded), numberOf);
    const hasCharacters = analyser.settings.chars[1] > 0;
    this.#others = new CreditedSpans(hasCharacters ? spansBetween(this.#tokens, this.folded) : [], numberOf);
  }

  get tokenCount(): number {
    return this.#tokens.size;
  }

  isToken(start: number, end: number): boolean {
    return this.#tokens.has(start, end);
  }

  /** Shares an amount equally among `count` consecutive tokens. */
  spreadOverTokens(amount: number, first: number, count: number): void {
    for (let token = first; token < first + count; token++) this.#tokens.credits[token] += amount / count;
  }

  /**
   * Shares an amount equally among the tokens that a stretch of the text touches or, if none, its other pieces. Says
   * whether there were any.
   */
  spread(amount: number, start: number, end: number): boolean {
    return this.#tokens.spread(amount, start, end) || this.#others.spread(amount, start, end);
  }

  /** Credits what has no place in the text, such as a field's token or a rule. */
  add(name: string, amount: number): void {
    const number = this.#numberOf(name);
    this.#named[number] += amount;
  }

  /** Each distinct word or name with all that it was credited, the weightiest first. */
  totals(): { term: string; contribution: number }[] {
    const totals = Float64Array.from(this.#named);
    for (const { size, spans, credits } of [this.#tokens, this.#others]) {
      for (let span = 0; span < size; span++) totals[spans[SPAN * span + 2]] += credits[span];
    }
    const terms: { term: string; contribution: number }[] = [];
    this.#numbers.forEach((number, term) => {
      if (totals[number] !== 0) terms.push({ term, contribution: totals[number] });
    });
    return terms.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  }

  /** The spans that have a credit, in order. */
  *words(): Iterator<Span & { contribution: number }> {
    const names = [...this.#numbers.keys()];
    const lists = [this.#tokens, this.#others];
    const next = [0, 0];
    const startIn = (list: number): number =>
      next[list] < lists[list].size ? lists[list].spans[SPAN * next[list]] : Number.POSITIVE_INFINITY;
    for (let left = this.#tokens.size + this.#others.size; left > 0; left--) {
      const list = startIn(0) < startIn(1) ? 0 : 1;
      const { spans, credits } = lists[list];
      const contribution = credits[next[list]];
      const at = SPAN * next[list]++;
      if (contribution !== 0) yield { text: names[spans[at + 2]], start: spans[at], end: spans[at + 1], contribution };
    }
  }

  #numberOf(name: string): number {
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    this.#numbers.set(name, this.#named.length);
    return this.#named.push(0) - 1;
  }
}
