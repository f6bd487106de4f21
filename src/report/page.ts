import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { html, raw } from 'hono/html';
import { printable } from '../base/printable.js';
import type { Model } from '../model/model.js';
import { confidencePanels } from './confidence.js';
import { confusionPanel } from './confusion.js';
import { type Measured, measuredOf, modelSentence, type ReportContent } from './content.js';
import { curvePanel, validationPanels } from './experiments.js';
import { labelsPanel, termsPanel } from './labels.js';
import { type Html, type Part, quote } from './markup.js';
import { Samples } from './mistakes.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';
import { verdict } from './verdict.js';

export interface ReportContext {
  /** The inputs, as the user named them. */
  readonly data: readonly string[];
  readonly warnings: readonly string[];
}

const MOST_NAMES = 3;

/** The page may run its own script, and load nothing. */
const POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
  "style-src 'unsafe-inline'",
  'img-src data:',
].join('; ');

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
export async function reportPage(content: ReportContent, { data, warnings }: ReportContext): Promise<string> {
  const measured = measuredOf(content);
  const model = 'model' in content ? content.model : undefined;
  const terms = model && termsPanel(model);
  const holdsText = terms !== undefined || measured?.mistakes.some(({ text }) => text !== '');
  const page = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${printable(namesOf(data))} · bagwise ${content.command}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
<header>
<p class="note">bagwise ${content.command} · ${quote(namesOf(data))}</p>
${measured ? verdict(measured) : model && unmeasured(model)}
${warnings.map((warning) => html`<p class="warning"><strong>Warning:</strong> ${quote(warning)}</p>`)}
</header>
<main>${measured ? measuredPanels(content, measured, terms) : terms}</main>
<footer>This page works offline and sends nothing anywhere. ${holdsText && 'It holds samples of your text: share it as you would share the data.'}</footer>
<script type="module">${raw(SCRIPT)}</script>
</html>
`;
  return page.toString();
}
