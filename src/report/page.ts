import { basename } from 'node:path';
import { html } from 'hono/html';
import { printable } from '../base/printable.js';
import type { Model } from '../model/model.js';
import { savedPage } from '../web/page.js';
import { ASSETS } from './browser.generated.js';
import { type Measured, measuredOf, modelSentence, type ReportContent } from './content.js';
import { type Html, type Part, quote } from './markup.js';
import { confidencePanels } from './panels/confidence.js';
import { confusionPanel } from './panels/confusion.js';
import { curvePanel, validationPanels } from './panels/experiments.js';
import { labelsPanel, termsPanel } from './panels/labels.js';
import { Samples } from './panels/mistakes.js';
import { verdict } from './panels/verdict.js';

export interface ReportContext {
  /** The inputs, as the user named them. */
  readonly data: readonly string[];
  readonly warnings: readonly string[];
}

const MOST_NAMES = 3;

/** Without their folders, which say more about the user's machine than about the data. */
function namesOf(data: readonly string[]): string {
  const names = data.slice(0, MOST_NAMES).map((path) => (path === '-' ? 'standard input' : basename(path)));
  return names.join(', ') + (data.length > MOST_NAMES ? ` and ${data.length - MOST_NAMES} more` : '');
}

function unmeasured(model: Model): Html {
  return html`<h1>Trained, but not yet measured</h1><p class="lead">${modelSentence(model)} An open model carries no estimate: <code>bagwise test</code> and <code>bagwise cv</code> measure it.</p>`;
}

function measuredPanels(content: ReportContent, measured: Measured, terms: Part): Part[] {
  const samples = new Samples(measured);
  return [
    content.command === 'curve' ? curvePanel(content.points, content.beta) : undefined,
    content.command === 'cv' ? validationPanels(content.validation, content.beta) : undefined,
    confusionPanel(measured, samples),
    labelsPanel(measured, samples),
    confidencePanels(measured),
    terms,
    samples.panel(),
  ];
}

/** One self-contained page of what a command found. */
export function reportPage(content: ReportContent, { data, warnings }: ReportContext): string {
  const measured = measuredOf(content);
  const model = 'model' in content ? content.model : undefined;
  const terms = model && termsPanel(model);
  const holdsText = terms !== undefined || measured?.mistakes.some(({ text }) => text !== '');
  const body = html`<header>
<p class="note">bagwise ${content.command} · ${quote(namesOf(data))}</p>
${measured ? verdict(measured) : model && unmeasured(model)}
${warnings.map((warning) => html`<p class="warning"><strong>Warning:</strong> ${quote(warning)}</p>`)}
</header>
<main>${measured ? measuredPanels(content, measured, terms) : terms}</main>
<footer>This page works offline and sends nothing anywhere. ${holdsText && 'It holds samples of your text: share it as you would share the data.'}</footer>`;
  return savedPage({ title: `${printable(namesOf(data))} · bagwise ${content.command}`, body, assets: ASSETS });
}
