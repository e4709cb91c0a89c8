/* exported byId, make, fillMenu, post, askServer, stopJob, view */
// What the rest of the page is built from.

/** @typedef {{id: string, title: string, group?: string}} Choice */

/** What every job depends on. */
const view = {rival: '', isSound: false};

/** Two pages must not stop each other's jobs. */
const pageName = Math.random().toString(36);

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Keeps what was chosen if that is still on offer, and otherwise takes `fallback` or the first.
 * @param {HTMLSelectElement} menu @param {Choice[]} choices
 */
function fillMenu(menu, choices, fallback = '') {
  const wanted = [menu.value, fallback].find((id) => choices.some((choice) => choice.id === id));
  /** @type {Map<string | undefined, HTMLElement>} */
  const groups = new Map();
  menu.textContent = '';
  for (const {id, title, group} of choices) {
    if (group && !groups.has(group)) groups.set(group, menu.appendChild(make('optgroup', {label: group})));
    (groups.get(group) || menu).append(new Option(title, id));
  }
  if (wanted !== undefined) menu.value = wanted;
}

/**
 * A failure comes back as the server's own do: as `errors`, in HTML.
 * @param {string} path @param {object} body @returns {Promise<any>}
 */
async function post(path, body) {
  const request = {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)};
  let reason = 'Drillbook has stopped. Start it again to go on.';
  try {
    const response = await fetch(path, {...request, keepalive: path === '/stop'});
    if (response.ok) return await response.json();
    reason = response.status === 413 ? 'That is too long to send.' : await response.text();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  return {errors: make('p', {className: 'problem'}, reason).outerHTML};
}

/** @type {Map<string, object>} */
const latestJobs = new Map();

/**
 * Gives null if a later job has taken this one's slot.
 * @param {string} slot @param {object} job
 */
async function askServer(slot, job) {
  latestJobs.set(slot, job);
  const reply = await post('/job', {slot: pageName + slot, rival: view.rival, ...job});
  if (latestJobs.get(slot) !== job) return null;
  latestJobs.delete(slot);
  return reply;
}

/** @param {string} slot */
const stopJob = (slot) => post('/stop', {slot: pageName + slot});

addEventListener('pagehide', () => [...latestJobs.keys()].forEach(stopJob));
