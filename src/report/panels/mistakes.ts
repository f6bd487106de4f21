import { html } from 'hono/html';
import { percent } from '../../base/phrases.js';
import { printable } from '../../base/printable.js';
import type { Mistake } from '../../evaluate/test/mistakes.js';
import type { Piece } from '../../model/marked-text.js';
import type { Measured } from '../content.js';
import { excerptOf, writtenPieces } from '../excerpt.js';
import { type Html, type Part, panel, quote } from '../markup.js';

const MOST_LISTED = 10;

function piece({ text, strength }: Piece): Html | string {
  if (strength === 0) return printable(text);
  const side = strength > 0 ? 'wrong' : 'true';
  return html`<mark class="${side}" style="--strength:${Math.abs(strength).toFixed(1)}">${printable(text)}</mark>`;
}

function chips(labels: readonly string[], kindOf: (label: string) => string): Html[] | string {
  return labels.length === 0
    ? 'no label'
    : labels.map((label) => html`<span class="chip ${kindOf(label)}">${quote(label)}</span> `);
}

/** The mistakes that a page holds. Its script finds them by the positions of their labels. */
export class Samples {
  readonly #measured: Measured;
  readonly #positions: ReadonlyMap<string, number>;
  /** The keys that any mistake has. */
  readonly #matching = new Set<string>();

  constructor(measured: Measured) {
    this.#measured = measured;
    this.#positions = new Map(measured.evaluation.labels.map(({ label }, at) => [label, at]));
    for (const mistake of measured.mistakes) for (const key of this.#keysOf(mistake)) this.#matching.add(key);
  }

  /** A key for each label that is wrongly given or missed, and one for the cell of the confusion matrix. */
  #keysOf({ truth, answer }: Mistake): string[] {
    const disputed = [...truth, ...answer].filter((label) => truth.includes(label) !== answer.includes(label));
    const hasCell = truth.length === 1 && answer.length === 1;
    return [...disputed.map((label) => this.#keyOf([label])), ...(hasCell ? [this.#keyOf(disputed)] : [])];
  }

  #keyOf(labels: readonly string[]): string {
    return labels.map((label) => this.#positions.get(label)).join('-');
  }

  /** A button that shows the mistakes of one label, or of a true label and an answer, if the page holds any. */
  opener(labels: readonly string[], title: string, content: Html | string): Html | string {
    const key = this.#keyOf(labels);
    if (!this.#matching.has(key)) return content;
    return html`<button data-show="${key}" title="${printable(title)}" aria-label="${printable(title)}">${content}</button>`;
  }

  #item(mistake: Mistake): Html {
    const { id, text, truth, answer, confidence, words = [] } = mistake;
    const given = chips(answer, (label) => (truth.includes(label) ? '' : 'wrong'));
    const wanted = chips(truth, (label) => (answer.includes(label) ? '' : 'true'));
    const sureness =
      confidence === undefined ? '' : `${confidence > 0.999 ? 'over 99.9%' : percent(confidence)} sure · `;
    const shown = excerptOf(writtenPieces(text, words, true)).map(piece);
    return html`<li data-keys="${this.#keysOf(mistake).join(' ')}"><p class="about">${wanted} taken for ${given} <span>${sureness}id ${quote(id)}</span></p>${text !== '' && html`<p dir="auto">${shown}</p>`}</li>`;
  }

  #legend(): Html {
    const { mistakes, isColouredInHindsight } = this.#measured;
    const colours = html`Words are coloured by how far they speak <mark class="wrong">for the wrong answer</mark> or <mark class="true">for the true label</mark>${isColouredInHindsight && ' in the saved model, which has since learned these texts'}.`;
    return html`${mistakes.some(({ words }) => words) && colours}`;
  }

  /** The surest mistakes, then all of them out of sight, and the dialog in which the script shows some. */
  panel(): Part {
    const items = this.#measured.mistakes.map((mistake) => this.#item(mistake));
    if (items.length === 0) return undefined;
    const isRanked = this.#measured.mistakes[0].confidence !== undefined;
    const note = html`${isRanked && 'A sure mistake is often a wrong label in the data. '}${this.#legend()}`;
    return html`${panel(isRanked ? 'Surest mistakes' : 'Some mistakes', note, html`<ol class="mistakes">${items.slice(0, MOST_LISTED)}</ol>`)}
<template id="samples">${items}</template>
<dialog aria-labelledby="chosen"><form method="dialog"><h2 id="chosen"></h2><button>Close</button></form>
<p class="note">Up to five for each pair of truth and answer. ${this.#legend()}</p><ol class="mistakes"></ol></dialog>`;
  }
}
