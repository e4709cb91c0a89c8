const assert = require('node:assert/strict');
const {spawn} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, describe, it} = require('node:test');
const {Scratch, startBrowser, visit} = require('./support');

/** @typedef {import('./support').Page} Page */

const duel = fs.readFileSync(path.join(__dirname, '../serve/duel.drill'), 'utf8');

/** @param {string} rules */
function gameOf(rules) {
  const scratch = new Scratch();
  for (const folder of ['variants', 'lists']) fs.mkdirSync(path.join(scratch.folder, folder));
  scratch.write('duel.drill', rules);
  scratch.write('variants/harder.drill',
      'ruleset harder "Harder" extends "../duel.drill"\nreplace value to_hit -> int = 5\n');
  scratch.write('lists/patrol.army', 'The North, 50 points\n2 x Scouts\n');
  return scratch;
}

/**
 * Waits for a row of a table in sight whose cells read like this.
 * @param {Page} page @param {string} wanted
 */
async function seeRow(page, wanted) {
  const tidy = (/** @type {string} */ row) => row.replace(/\s+/g, ' ').trim();
  const rows = async () => (await page.locator('tr:visible').allInnerTexts()).map(tidy);
  for (let tries = 0; tries < 400 && !(await rows()).includes(wanted); ++tries) await page.waitForTimeout(50);
  assert.ok((await rows()).includes(wanted), `no row "${wanted}" among: ${(await rows()).join(' | ')}`);
}

/** @param {Page} page @param {string} name */
const openTab = (page, name) => page.getByRole('tab', {name}).click();

/** @param {Page} page @param {Scratch} scratch */
async function exportFrom(page, scratch) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('#export').click()]);
  await download.saveAs(path.join(scratch.folder, 'results.html'));
}

describe('serve', () => {
  /** @type {import('./support').Browser} */
  let browser;
  before(async () => (browser = await startBrowser()));
  after(() => browser.close());

  /**
   * The server is gone by the time that this returns.
   * @param {Scratch} scratch @param {(page: Page) => Promise<void>} use
   */
  async function serve(scratch, use) {
    const server = spawn(String(process.env.DRILLBOOK), ['serve', 'duel.drill', '--port', '0', '--threads', '1'],
        {cwd: scratch.folder, stdio: ['ignore', 'pipe', 'inherit']});
    const ended = once(server, 'exit');
    try {
      const [line] = await Promise.race([once(server.stdout, 'data'), ended]);
      await visit(browser, /http:\S+/.exec(String(line))?.[0] ?? assert.fail('it gave no address'), use);
    } finally {
      server.kill('SIGINT');
    }
    assert.deepEqual(await ended, [0, null]);
  }

  it('charts a match-up picked from menus, beside a variant, and exports it', async () => {
    const scratch = gameOf(duel);
    await serve(scratch, async (page) => {
      await seeRow(page, '1 50.00% 50.00%');
      await page.getByLabel('shooter').selectOption({label: 'Guards'});
      await seeRow(page, '2 25.00% 25.00%');
      await page.locator('#unit-0').getByLabel('Volley Drill+5').check();
      await seeRow(page, '3 12.50% 12.50%');
      // Three dice that need 5 all hit once in 27, and once in 216 if they need 6.
      await page.locator('#unit-1').getByLabel('cover').selectOption('hedge');
      await seeRow(page, '3 3.70% 3.70%');
      await page.getByLabel('Compare with').selectOption({label: 'harder'});
      await seeRow(page, '3 3.70% 0.46% −3.24');
      await seeRow(page, 'Average 1 0.5 −0.50');
      const widths = await page.locator('#match tbody tr:first-child rect')
          .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
      assert.ok(Math.abs(widths[0] / widths[1] - 64 / 125) < 0.02, `the bars for no hits are ${widths}`);
      await page.getByRole('button', {name: 'Keep with'}).click();
      await seeRow(page, '1 50.00% 33.33% −16.67');
      await page.getByText('The variant makes 1 change').waitFor();
      await exportFrom(page, scratch);
    });
    await visit(browser, scratch.address('results.html'), async (page) => {
      assert.equal(await page.title(), 'A Duel compared with Harder');
      assert.deepEqual(await page.locator('h3').allTextContents(),
          ['Scouts fire on guards', 'Hits: Guards (Volley Drill) against Guards (cover: hedge)']);
      await seeRow(page, '3 3.70% 0.46% −3.24');
    });
  });

  it('follows saves, and keeps the last results through a broken one', async () => {
    const scratch = gameOf(duel);
    await serve(scratch, async (page) => {
      await seeRow(page, '1 50.00% 50.00%');
      scratch.write('duel.drill', duel.replace('int = 4', 'int = fuor'));
      await page.getByRole('alert').getByText('duel.drill:22').waitFor();
      assert.equal(await page.locator('#trouble mark').textContent(), 'fuor');
      await seeRow(page, '1 50.00% 50.00%');
      scratch.write('draft', duel.replace('int = 4', 'int = 3'));
      fs.renameSync(path.join(scratch.folder, 'draft'), path.join(scratch.folder, 'duel.drill'));
      await seeRow(page, '1 66.67% was 50.00% 66.67%');
      assert.ok(await page.locator('#trouble').isHidden());
    });
  });

  it('takes a query by keyboard alone, in a narrow window', () => serve(gameOf(duel), async (page) => {
    await page.setViewportSize({width: 360, height: 700});
    await seeRow(page, '1 50.00% 50.00%');
    for (const key of ['Tab', 'Tab', 'Tab', 'ArrowRight', 'ArrowRight', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('2d6 >= 8\n');
    await seeRow(page, 'yes 41.67%');
    await page.keyboard.type(' +\n');
    await page.locator('#ask .problem').waitFor();
    await seeRow(page, 'yes 41.67%');
    await page.getByLabel('Compare with').selectOption({label: 'harder'});
    await openTab(page, 'Match-up');
    await seeRow(page, '1 50.00% 33.33% −16.67');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }));

  it('checks a list that is picked, pasted or opened', () => serve(gameOf(duel), async (page) => {
    await openTab(page, 'Army list');
    await page.locator('#list').selectOption({label: 'patrol'});
    await seeRow(page, 'In all 20 of 50');
    await page.getByText('The list is legal.').waitFor();
    await page.locator('#list-text').fill('The North, 50 points\n2 x Guards, Volley Drill');
    await seeRow(page, 'In all 70 of 50');
    await page.getByText('The list is not legal: 1 problem.').waitFor();
    const buffer = Buffer.from('\ufeffThe North, 90 points\r\nGuards', 'utf16le');
    await page.locator('#list-file').setInputFiles({name: 'mine.army', mimeType: 'text/plain', buffer});
    await seeRow(page, 'In all 30 of 90');
  }));

  it('keeps names as text, on the page and in both kinds of export', async () => {
    const name = `=<img src=x onerror=alert(1)></title></script>'&amp;`;
    const titles = /A Duel|Scouts fire on guards|Scouts|Volley Drill|The North|Hits/g;
    const scratch = gameOf(`${duel.replace(titles, name)}question "Name": north.scouts.name\n`);
    /** @param {Page} page */
    const check = async (page) => {
      await seeRow(page, `${name} 100%`);
      assert.equal(await page.locator('h1').textContent(), name);
      assert.equal(await page.locator('img').count(), 0);
    };
    await serve(scratch, async (page) => {
      await page.getByRole('heading', {name: `${name}: ${name} against Guards`}).waitFor();
      await openTab(page, 'Army list');
      await page.locator('#list-text').fill('scouts');
      await seeRow(page, `1 × ${name} 10`);
      await openTab(page, 'Saved questions');
      await check(page);
      await exportFrom(page, scratch);
    });
    await visit(browser, scratch.address('results.html'), check);
    scratch.drillbook('serve', 'duel.drill', '--export', 'direct.html');
    await visit(browser, scratch.address('direct.html'), check);
  });
});
