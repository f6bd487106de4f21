import { createHash } from 'node:crypto';
// hono's `html` escapes every value that is not itself markup, and leaves out `false` and `undefined`.
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

/** What the build makes of a folder's `browser/main.ts` and `browser/style.css`. */
interface Assets {
  readonly script: string;
  readonly style: string;
}

interface PageParts {
  readonly title: string;
  readonly body: Html;
  readonly assets: Assets;
}

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** A page may run its own script and do what `more` allows, and loads nothing. */
function policyOf({ script }: Assets, ...more: string[]): string {
  return ["default-src 'none'", `script-src ${hashOf(script)}`, 'img-src data:', ...more].join('; ');
}

function documentOf({ title, body, assets }: PageParts, policy?: string): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
${policy && html`<meta http-equiv="Content-Security-Policy" content="${policy}">`}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(assets.style)}</style>
${body}
<script type="module">${raw(assets.script)}</script>
</html>
`.toString();
}

/** A page to save as a file. It can reach no server. */
export function savedPage(parts: PageParts): string {
  return documentOf(parts, policyOf(parts.assets, "style-src 'unsafe-inline'"));
}

/** A route's handler for a page that may call its own server, and that no other page may frame. */
export function servedPage(parts: PageParts): () => Response {
  const page = documentOf(parts);
  const { assets } = parts;
  const policy = policyOf(assets, `style-src ${hashOf(assets.style)}`, "connect-src 'self'", "frame-ancestors 'none'");
  const headers = { 'Content-Type': 'text/html; charset=UTF-8', 'Content-Security-Policy': policy };
  return () => new Response(page, { headers });
}
