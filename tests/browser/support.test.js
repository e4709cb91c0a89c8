// The other tests are only worth anything if a faulty page does fail them.

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {Scratch, startBrowser, visit} = require('./support');

it('A visit fails on each kind of fault', async (test) => {
  const browser = await startBrowser();
  test.after(() => browser.close());
  const scratch = new Scratch();
  scratch.write('other.js', '');
  for (const [fault, html] of Object.entries({
    'console: oops': '<script>console.error("oops")</script>',
    'exception: oops': '<script>throw new Error("oops")</script>',
    'dialog: oops': '<script>alert("oops")</script>',
    'outside request: .*other.js': '<script src="other.js"></script>',
  })) {
    scratch.write('page.html', html);
    await assert.rejects(visit(browser, scratch.address('page.html'), async () => {}), new RegExp(fault));
  }
});
