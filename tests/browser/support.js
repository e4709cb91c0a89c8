// What the tests of every page share. The script `run` sets DRILLBOOK and CHROMIUM to the two programs' paths.

const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {pathToFileURL} = require('node:url');
const {chromium} = require('playwright-core');

/**
 * @typedef {import('playwright-core').Page} Page
 * @typedef {import('playwright-core').Browser} Browser
 */

// Without these, Chromium calls on its maker's servers as it starts.
const quietFlags = [
  '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
  '--disable-component-update', '--disable-sync',
];

/** @param {string} variable */
const programIn = (variable) => process.env[variable] || assert.fail(`${variable} is not set: use tests/browser/run`);

/** A folder of its own, in which to run the program. */
class Scratch {
  constructor() {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'drillbook-browser-'));
    process.on('exit', () => fs.rmSync(this.folder, {recursive: true, force: true}));
  }

  /** @param {string} file @param {string} text */
  write(file, text) {
    fs.writeFileSync(path.join(this.folder, file), text);
  }

  /** @param {string} file */
  address(file) {
    return pathToFileURL(path.join(this.folder, file)).href;
  }

  /**
   * Gives what the program printed, and throws if it failed.
   * @param {string[]} words
   */
  drillbook(...words) {
    return execFileSync(programIn('DRILLBOOK'), words, {cwd: this.folder, encoding: 'utf8', timeout: 120000});
  }
}

/** The caller closes it. */
const startBrowser = () => chromium.launch({executablePath: programIn('CHROMIUM'), args: quietFlags});

/**
 * A page that is a file may load nothing else, and a served one nothing from another server.
 * @param {string} request @param {string} address
 */
function isOutside(request, address) {
  const [wanted, own] = [new URL(request), new URL(address)];
  if (wanted.protocol === 'data:' || wanted.protocol === 'blob:') return false;
  return own.protocol === 'file:' ? wanted.pathname !== own.pathname : wanted.origin !== own.origin;
}

/**
 * Hands a fresh page to `use`. Fails if the page logs an error, throws, opens a dialog or makes an outside request.
 * @param {Browser} browser @param {string} address @param {(page: Page) => Promise<void>} use
 */
async function visit(browser, address, use) {
  /** @type {string[]} */
  const faults = [];
  const page = await browser.newPage({viewport: {width: 1400, height: 900}});
  try {
    page.on('console', (message) => message.type() === 'error' && faults.push(`console: ${message.text()}`));
    page.on('pageerror', (error) => faults.push(`exception: ${error.message}`));
    page.on('dialog', (dialog) => {
      faults.push(`dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    await page.context().route((url) => isOutside(url.href, address), (route) => {
      faults.push(`outside request: ${route.request().url()}`);
      return route.abort();
    });
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    // A fault in the page is the likely cause of any other failure, so it is the one to report.
    if (faults.length > 0) assert.fail(faults.join('\n'));
  }
}

module.exports = {Scratch, startBrowser, visit};
