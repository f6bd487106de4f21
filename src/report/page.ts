import { html } from 'hono/html';
import { printable } from '../base/printable.js';
import type { Model } from '../model/model.js';
import { type Html, savedPage } from '../web/page.js';
import { ASSETS } from './browser.generated.js';
import { type EvaluationContent, measuredOf, modelSentence } from './content.js';
import { Examples } from './examples.js';
import { type Part, quote, type Sheet } from './markup.js';
import { type ComparisonContent, comparisonSheet } from './panels/comparison.js';
import { confusionPanel } from './panels/confusion.js';
import { curvePanel, validationPanels } from './panels/experiments.js';
import { labelsPanel, slicesPanel, termsPanel } from './panels/labels.js';
import { exampleOf, mistakesPanel } from './panels/mistakes.js';
import { reliabilityPanel } from './panels/reliability.js';
import { type SharesContent, sharesSheet } from './panels/shares.js';
import { thresholdPanel } from './panels/threshold.js';
import { verdict } from './panels/verdict.js';
import { fileName, Privacy } from './privacy.js';

/** What a command has to show. */
export type ReportContent =
  EvaluationContent | ({ command: 'compare' } & ComparisonContent) | ({ command: 'shares' } & SharesContent);

export interface ReportContext {
  /** The inputs, as the user named them. */
  readonly data: readonly string[];
  /** Every file that the run read. */
  readonly paths: readonly string[];
  readonly warnings: readonly string[];
  /** Whether mail addresses and long numbers become placeholders. */
  readonly masks: boolean;
}

const MOST_NAMES = 3;

function namesOf(data: readonly string[]): string {
  const names = (data.length === 0 ? ['-'] : data).slice(0, MOST_NAMES).map(fileName);
  return names.join(', ') + (data.length > MOST_NAMES ? ` and ${data.length - MOST_NAMES} more` : '');
}

function unmeasured(model: Model): Html {
  return html`<h1>Trained, but not yet measured</h1><p class="lead">${modelSentence(model)} An open model carries no estimate: <code>bagwise test</code> and <code>bagwise cv</code> measure it.</p>`;
}

function evaluationSheet(content: EvaluationContent, data: readonly string[], privacy: Privacy): Sheet {
  const measured = measuredOf(content, data);
  const model = 'model' in content ? content.model : undefined;
  const terms = model && termsPanel(model, privacy);
  if (measured === undefined)
    return { head: model && unmeasured(model), panels: [terms], holdsText: terms !== undefined };
  const examples = new Examples(measured.mistakes.map(exampleOf), privacy);
  const panels: Part[] = [
    content.command === 'curve' ? curvePanel(content.points, content.beta) : undefined,
    content.command === 'cv' ? validationPanels(content.validation, content.beta) : undefined,
    confusionPanel(measured, examples),
    labelsPanel(measured, examples),
    slicesPanel(measured, privacy),
    thresholdPanel(measured),
    reliabilityPanel(measured),
    terms,
    mistakesPanel(measured, examples),
  ];
  const holdsText = terms !== undefined || measured.mistakes.some(({ text }) => text !== '');
  return { head: verdict(measured), panels, holdsText };
}

function sheetOf(content: ReportContent, data: readonly string[], privacy: Privacy): Sheet {
  if (content.command === 'compare') return comparisonSheet(content, privacy);
  return content.command === 'shares' ? sharesSheet(content, privacy) : evaluationSheet(content, data, privacy);
}

/** One self-contained page of what a command found. */
export function reportPage(content: ReportContent, { data, paths, warnings, masks }: ReportContext): string {
  const privacy = new Privacy([...data, ...paths], masks);
  const { head, panels, holdsText } = sheetOf(content, data, privacy);
  const masking = masks ? ', with mail addresses and long numbers masked' : '';
  const body = html`<header class="card">
<p class="note">bagwise ${content.command} · ${quote(namesOf(data))}</p>
${head}
${warnings.map((warning) => html`<p class="warning"><strong>Warning:</strong> ${quote(privacy.message(warning))}</p>`)}
</header>
<main>${panels}</main>
<footer class="note">This page works offline and sends nothing anywhere. ${holdsText && `It holds samples of your text${masking}: share it as you would share the data.`}</footer>`;
  return savedPage({ title: `${printable(namesOf(data))} · bagwise ${content.command}`, body, assets: ASSETS });
}
