// Starting a browser is dear, so each starts once, here, for all the suites in browser/.
import { describe } from 'vitest';
import { exampleSuite } from './browser/example.js';
import { labellingSuite } from './browser/labelling.js';
import { librarySuite } from './browser/library.js';
import { reportSuite } from './browser/report.js';
import { serverPageSuite } from './browser/server-page.js';
import { describeInBrowser } from './support/browser.js';

for (const browser of ['Chromium', 'Firefox']) {
  describeInBrowser(browser, (open) => {
    if (browser === 'Chromium') describe('the library', () => librarySuite(open));
    describe('the report', () => reportSuite(open, browser));
    describe("the server's page", () => serverPageSuite(open, browser));
    describe('the labelling app', () => labellingSuite(open, browser));
    describe('the example page', () => exampleSuite(open, browser));
  });
}
