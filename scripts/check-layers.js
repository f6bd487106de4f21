// Checks the rules of .dependency-cruiser.js. With a TypeScript that it cannot parse, dependency-cruiser passes on no
// modules at all, so that counts as a failure here.
import { dirname } from 'node:path';
import { cruise, format } from 'dependency-cruiser';
import config from '../.dependency-cruiser.js';

const { enhancedResolveOptions, ...options } = config.options;
const { output } = await cruise(['src'], { ...options, validate: true, ruleSet: config }, enhancedResolveOptions);
if (!output.modules.some(({ source }) => source === 'src/index.ts')) {
  throw new Error('dependency-cruiser read no TypeScript. Does it support the installed version?');
}
const report = await format(output, { outputType: 'err' });
console.log(report.output.trim());

// A newcomer should be able to take in a folder at a glance.
const MOST_FILES = 15;
const folders = output.modules
  .filter(({ source }) => /^src\/.*(?<!\.generated)\.ts$/.test(source))
  .map(({ source }) => dirname(source));
const crowded = [...new Set(folders)].filter((folder) => folders.filter((each) => each === folder).length > MOST_FILES);
for (const folder of crowded)
  console.log(`${folder} has more than ${MOST_FILES} source files. Group them in sub-folders.`);
process.exitCode = report.exitCode === 0 && crowded.length === 0 ? 0 : 1;
