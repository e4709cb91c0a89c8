/* global byId, make, fillMenu, post, askServer, view, Result, MatchUp */
// The views, and how they follow the rules from save to save.

const pollMilliseconds = 400;
const typingMilliseconds = 300;

/**
 * Match-ups and queries that are shown, and exported, with the saved questions.
 * @type {{query: string}[]}
 */
let kept = [];
let askedQuery = '';
let openView = 'match';
let version = '';
let resultsTitle = '';

/** @type {HTMLTextAreaElement} */
const listText = byId('list-text');

/** @type {MatchUp} */
const matchUp = new MatchUp(() => results.match.refresh());

/** @type {Record<string, Result>} */
const results = {
  match: new Result('match', () => matchUp.job()),
  questions: new Result('questions', () => ({kind: 'questions', kept})),
  ask: new Result('ask', () => (askedQuery ? {kind: 'odds', title: askedQuery, query: askedQuery} : null)),
  army: new Result('army', () => (listText.value.trim() ? {kind: 'army', text: listText.value} : null)),
};

/** @param {string} name */
function show(name) {
  openView = name;
  for (const other of Object.keys(results)) {
    byId(other).hidden = other !== name;
    byId(`tab-${other}`).setAttribute('aria-selected', String(other === name));
    byId(`tab-${other}`).tabIndex = other === name ? 0 : -1;
  }
  history.replaceState(null, '', `#view-${name}`);
  if (!results[name].isCurrent) results[name].refresh();
}

/** @param {string} title @param {string} html */
function showTrouble(title, html) {
  byId('trouble').hidden = !title;
  byId('trouble-title').textContent = title;
  byId('trouble-list').innerHTML = html;
}

/** @param {string} errors */
function showBroken(errors) {
  showTrouble('The rules have errors. Until they are mended, the last good results stay below.', errors);
  Object.values(results).forEach((result) => result.box.classList.add('stale'));
}

/** @param {string} query */
function ask(query) {
  byId('query').value = query;
  askedQuery = query.trim();
  results.ask.refresh();
}

async function openOwnList() {
  const reply = byId('list').value && await askServer('list', {kind: 'list', list: byId('list').value, rival: ''});
  if (reply?.text !== undefined) listText.value = reply.text;
}

/** Only the open view is worked out at once. The others wait until they are wanted. */
async function refreshAll() {
  view.rival = byId('rival').value;
  Object.values(results).forEach((result) => (result.isCurrent = false));
  if (!view.isSound) return;
  const menus = await askServer('menus', {kind: 'menus'});
  if (!menus) return;
  if (menus.errors) return showBroken(menus.errors);
  showTrouble('', '');
  resultsTitle = menus.title;
  const examples = ['2d6', '10d6.count(>= 5) >= 4', ...menus.questions.slice(0, 3)];
  byId('examples').replaceChildren(...examples.map((query) => make('button', {onclick: () => ask(query)}, query)));
  await Promise.all([matchUp.offer(menus), openOwnList()]);
  await results[openView].refresh();
}

/** @param {{title: string, is_sound: boolean, diagnostics: string, rivals: Choice[], lists: Choice[]}} state */
function takeSave({title, is_sound: isSound, diagnostics, rivals, lists}) {
  view.isSound = isSound;
  document.title = `${title} · Drillbook`;
  byId('title').textContent = title;
  byId('status').textContent = isSound ? `rules read at ${new Date().toLocaleTimeString()}` : 'the rules have errors';
  byId('warnings').hidden = !isSound || !diagnostics;
  byId('warning-list').innerHTML = isSound ? diagnostics : '';
  if (!isSound) return showBroken(diagnostics);
  fillMenu(byId('rival'), [{id: '', title: 'nothing'}, ...rivals]);
  fillMenu(byId('list'), [{id: '', title: 'Choose…'}, ...lists]);
  byId('compare').hidden = !rivals.length;
  byId('own-lists').hidden = !lists.length;
  refreshAll();
}

async function followSaves() {
  const state = await fetch('/state').then((response) => response.json()).catch(() => null);
  if (!state && version) {
    byId('status').textContent = 'stopped';
    showTrouble('Drillbook has stopped. Start it again, and this page will carry on.', '');
  } else if (state && state.version !== version) {
    takeSave(state);
  }
  version = state?.version ?? '';
  setTimeout(followSaves, pollMilliseconds);
}

async function exportResults() {
  byId('export').disabled = true;
  await Promise.all(Object.values(results).map((result) => result.isCurrent || result.refresh()));
  const isKept = (/** @type {Result} */ result) => kept.some(({query}) => query === result.shownJob?.query);
  // While the rules are broken, the last good results are all that there is.
  const wanted = Object.values(results).filter((result) => !isKept(result) && (result.isCurrent || !view.isSound));
  const reply = await post('/export', {title: resultsTitle, cards: wanted.map((result) => result.html).join('')});
  byId('export').disabled = false;
  if (reply.errors) return showTrouble('The results could not be exported.', reply.errors);
  const address = URL.createObjectURL(new Blob([reply.html], {type: 'text/html'}));
  make('a', {href: address, download: 'results.html'}).click();
}

/** @param {{query: string}[]} questions */
function keep(questions) {
  kept = questions;
  byId('forget').hidden = !kept.length;
  results.questions.isCurrent = false;
  show('questions');
  byId('tab-questions').focus();
}

Object.keys(results).forEach((name, place, names) => {
  byId(`tab-${name}`).onclick = () => show(name);
  byId(`tab-${name}`).onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const last = names.length - 1;
    const next = {ArrowLeft: place + last, ArrowRight: place + 1, Home: 0, End: last}[event.key];
    if (next === undefined) return;
    event.preventDefault();
    show(names[next % names.length]);
    byId(`tab-${openView}`).focus();
  };
});

for (const result of [results.match, results.ask]) {
  const onclick = () => keep([...kept.filter(({query}) => query !== result.shownJob.query), result.shownJob]);
  result.box.append(make('button', {className: 'keep', onclick}, 'Keep with the saved questions'));
}

let typingTimer = 0;
byId('rival').onchange = refreshAll;
byId('export').onclick = exportResults;
byId('forget').onclick = () => keep([]);
byId('ask-now').onclick = () => ask(byId('query').value);
byId('query').onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  ask(byId('query').value);
};
byId('list').onchange = () => openOwnList().then(() => results.army.refresh());
listText.oninput = () => {
  byId('list').value = '';
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(() => results.army.refresh(), typingMilliseconds);
};
byId('list-file').onchange = async () => {
  const [file] = byId('list-file').files;
  if (!file) return;
  listText.value = textOf(new Uint8Array(await file.arrayBuffer()));
  byId('list').value = byId('list-file').value = '';
  results.army.refresh();
};

/**
 * In any of the encodings that the command line reads.
 * @param {Uint8Array} bytes
 */
function textOf(bytes) {
  const marked = {'255,254': 'utf-16le', '254,255': 'utf-16be'}[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? 'utf-8', {fatal: true}).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

show(Object.keys(results).find((name) => location.hash === `#view-${name}`) ?? 'match');
followSaves();
