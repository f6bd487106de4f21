// Bundles each page's script and style, and embeds them in a TypeScript module, so that a page is one self-contained text.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** Any `src/NAME/browser/` that has a `main.ts` and a `style.css` becomes `src/NAME/browser.generated.ts`. */
export async function buildPages() {
  const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/browser/main.ts`));
  for (const name of folders) {
    const { outputFiles } = await build({
      entryPoints: [`src/${name}/browser/main.ts`, `src/${name}/browser/style.css`],
      outdir: 'unwritten',
      write: false,
      bundle: true,
      minify: true,
      format: 'esm',
      target: ['chrome120', 'firefox121', 'safari17'],
      logLevel: 'warning',
    });
    const [script, style] = ['.js', '.css'].map((end) => outputFiles.find(({ path }) => path.endsWith(end)).text);
    writeFileSync(
      `src/${name}/browser.generated.ts`,
      `// Built from src/${name}/browser/.\nexport const ASSETS = ${JSON.stringify({ script, style })};\n`,
    );
  }
}
