// The scripts of examples/, with the figures that its README gives.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { describeWithCorpora } from './support/needs.js';

describeWithCorpora('the examples', () => {
  it.each([
    ['topics', /^multinomial .* all .* 84\.6%/m, /^bernoulli .* 10 +78\.3%/m, /^micro average .* 84\.6%$/m],
    ['reviews', /^accuracy +91\.0%.*^accuracy +84\.1%.*^accuracy +87\.3%/ms],
    ['sentiment', /^mean +78\.1% +78\.1%/m, /could be noise/, /^neg rather than pos/m],
    ['language', /^accuracy +97\.8%.* 18,531 documents/m, /^de\nes\nru\n$/m],
    ['spam', /^ham +1,036 +1\nspam +7 +467$/m, /^ham\nSaved .*\nspam\n$/m],
    ['authorship', / 10 hamilton\n +2 madison\n.* 12 madison\n/s],
  ])('%s', (name, ...figures) => {
    const script = fileURLToPath(new URL(`../examples/${name}.sh`, import.meta.url));
    const { status, stdout, stderr } = spawnSync('sh', [script], { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    for (const figure of figures) expect(stdout).toMatch(figure);
  });
});
