const assert = require('node:assert/strict');
const path = require('node:path');
const {after, before, describe, it} = require('node:test');
const {Scratch, startBrowser, visit} = require('./support');

/** @typedef {import('./support').Page} Page */

const scratch = new Scratch();

/**
 * Plays sledges.drill for two turns, and gives the address of its replay.
 * @param {{title: string, side: string, unit: string}} names
 */
function replayOf({title, side, unit}) {
  scratch.write('slope.scenario', `${title}
Table: 80cm x 60cm
Turns: 2
Terrain: trees, at 70cm 30cm, size 10cm x 10cm
Objective: Snowman, at 20cm 17cm
Side ${side}:
Sledge, name: ${unit}, at 20cm 5cm
Sledge, name: Bob, at 40cm 5cm
Side Uphill:
Sledge, name: Cat, at 30cm 55cm
`);
  scratch.drillbook('battle', path.join(__dirname, 'sledges.drill'), 'slope.scenario', '--replay', 'game.html');
  return scratch.address('game.html');
}

const plainNames = {title: 'The Slope', side: 'Downhill', unit: 'Ann'};

/** @param {Page} page */
const heading = (page) => page.locator('#turn, #phase').allTextContents();

/** @param {Page} page */
const log = (page) => page.locator('#log li').allTextContents();

/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole('button', {name}).click();

/**
 * Each unit's tooltip, and where it is on the screen, in centimetres east and north of the table's corner.
 * @param {Page} page
 */
function units(page) {
  return page.locator('.cloth').evaluate((cloth) => {
    const table = cloth.getBoundingClientRect();
    return [...document.querySelectorAll('.piece .body')].map((body) => {
      const {x, y, width, height} = body.getBoundingClientRect();
      const east = Math.round((80 * (x + width / 2 - table.left)) / table.width);
      const north = Math.round((60 * (table.bottom - y - height / 2)) / table.height);
      return `${String(body.parentNode && body.parentNode.textContent).trim()} at ${east} ${north}`;
    });
  });
}

describe('A replay', () => {
  /** @type {import('./support').Browser} */
  let browser;
  before(async () => {
    browser = await startBrowser();
  });
  after(() => browser.close());

  it('opens on the deployment, drawn to scale', () => visit(browser, replayOf(plainNames), async (page) => {
    assert.equal(await page.title(), 'The Slope');
    assert.deepEqual(await heading(page), ['Before the battle', 'Deployment']);
    assert.deepEqual(await units(page), ['Ann: 2 of 2 at 20 5', 'Bob: 2 of 2 at 40 5', 'Cat: 2 of 2 at 30 55']);
    assert.deepEqual(await page.locator('.area.wood').allTextContents(), ['Trees']);
    assert.ok(await page.getByRole('button', {name: '‹ Phase'}).isDisabled());
  }));

  it('steps by phase, with its units and its log', () => visit(browser, replayOf(plainNames), async (page) => {
    await press(page, 'Phase ›');
    assert.deepEqual(await heading(page), ['Turn 1 · Downhill', 'Sliding']);
    assert.deepEqual(await log(page), ['Ann slides', 'Bob slides']);
    assert.deepEqual(await units(page), ['Ann: 2 of 2 at 20 15', 'Bob: 2 of 2 at 40 15', 'Cat: 2 of 2 at 30 55']);

    await press(page, 'Phase ›');
    assert.deepEqual(await heading(page), ['Turn 1 · Uphill', 'Throwing']);
    assert.deepEqual(await log(page), ['Cat hits Ann']);
    assert.equal((await units(page))[0], 'Ann: 1 of 2 wet at 20 15');
    assert.match(await page.locator('#sides .side-0').innerText(), /strength 3 of 4/);

    await press(page, 'Phase ›');
    await press(page, 'Phase ›');
    assert.deepEqual(await units(page), ['Bob: 2 of 2 at 40 25', 'Cat: 2 of 2 at 30 55']);
    assert.equal(await page.locator('.fallen').count(), 1);

    await press(page, '‹ Phase');
    assert.equal((await units(page))[0], 'Ann: 1 of 2 wet at 20 25');
  }));

  it('steps by turn, as far as the result', () => visit(browser, replayOf(plainNames), async (page) => {
    for (const turn of [1, 2]) {
      await press(page, 'Turn »');
      assert.deepEqual(await heading(page), [`Turn ${turn} · Downhill`, 'Sliding']);
    }
    await press(page, 'Turn »');
    assert.match((await heading(page)).join(': '), /^Result: .*Uphill/);
    assert.ok(await page.getByRole('button', {name: 'Turn »'}).isDisabled());
    await press(page, '« Turn');
    assert.deepEqual(await heading(page), ['Turn 2 · Downhill', 'Sliding']);
  }));

  it('steps by key, and keeps its place in its address', () => visit(browser, replayOf(plainNames), async (page) => {
    const stepAfterKey = {End: 5, ArrowLeft: 4, ArrowUp: 3, Home: 0, ArrowDown: 1, ArrowRight: 2};
    for (const [key, step] of Object.entries(stepAfterKey)) {
      await page.keyboard.press(key);
      assert.equal(await page.locator('#step').textContent(), `${step} / 5`, key);
    }
    await page.reload();
    assert.deepEqual(await log(page), ['Cat hits Ann']);
  }));

  it('picks out the units that a line names', () => visit(browser, `${replayOf(plainNames)}#2`, async (page) => {
    await page.locator('#log li').hover();
    assert.deepEqual(await page.locator('.picked .name').allTextContents(), ['Ann', 'Cat']);
  }));

  it('keeps the name of an objective clear of units', () => visit(browser, replayOf(plainNames), async (page) => {
    const southOfFlag = async () => Number(await page.locator('.objective .place').getAttribute('y'));
    assert.ok((await southOfFlag()) > 0);
    await press(page, 'Phase ›');
    assert.ok((await southOfFlag()) < 0, 'Ann now stands where the name was');
  }));

  it('draws ships at sea, and other units on land', async () => {
    const shipsAndSeas = (/** @type {Page} */ page) =>
      Promise.all([page.locator('.sign.ship').count(), page.locator('.at-sea').count()]);
    await visit(browser, replayOf(plainNames), async (page) => assert.deepEqual(await shipsAndSeas(page), [0, 0]));
    scratch.drillbook('battle', 'broadside', 'mirror', '--replay', 'sea.html');
    await visit(browser, scratch.address('sea.html'), async (page) => {
      assert.deepEqual(await shipsAndSeas(page), [4, 1]);
    });
  });

  it('shows names written in HTML as text', () => {
    const names = {title: '<u>Slope</u>', side: '<u>Down&amp;', unit: '</script><img src=x onerror=alert(1)><u>'};
    return visit(browser, `${replayOf(names)}#2`, async (page) => {
      assert.equal(await page.locator('h1').textContent(), names.title);
      assert.equal(await page.locator('#sides .side-0 b').textContent(), names.side);
      assert.deepEqual(await log(page), [`Cat hits ${names.unit}`]);
      assert.equal((await units(page))[0], `${names.unit}: 1 of 2 wet at 20 15`);
      assert.equal(await page.locator('.name').first().textContent(), names.unit);
      assert.equal(await page.locator('img, image, u').count(), 0);
    });
  });
});
