// Steps through the game. Step 0 is the deployment, and the last is the result.
/* global Table, players, sideClass */

/**
 * @typedef {PhaseView & {log: string[]}} Step
 * @type {{title: string, game: string, sides: {name: string, player: string}[], measure: Measure, table: TableView,
 *   phases: Step[], ending: {winner: ?number, verdict: string, log: string[]}}}
 */
const replay = JSON.parse(byId('replay').textContent || '');
const millisecondsPerStep = 1100;

const table = new Table(replay.table);
const steps = readSteps();
const last = steps.length - 1;
const names = namePattern();
const slider = /** @type {HTMLInputElement} */ (byId('slider'));
let current = 0;
let timer = 0;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {string} tag */
function add(parent, tag, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
}

/**
 * A piece is left out of a phase in which it did not change.
 * @returns {Step[]}
 */
function readSteps() {
  const {phases, ending} = replay;
  phases.forEach((phase, step) => {
    phase.pieces = phase.pieces.map((piece, index) => piece || phases[step - 1].pieces[index]);
  });
  const player = ending.winner === null ? null : players[ending.winner];
  return [...phases, {...phases[phases.length - 1], player, phase: ending.verdict, log: ending.log}];
}

/** @param {Step} step */
function showSides(step) {
  byId('sides').replaceChildren();
  replay.sides.forEach(({name, player}, side) => {
    const units = step.pieces.filter((piece) => piece.player === players[side] && piece.is_solid);
    const full = units.reduce((sum, piece) => sum + piece.full_strength, 0);
    const left = units.reduce((sum, piece) => sum + piece.strength, 0);
    const box = Object.assign(add(byId('sides'), 'div'), {className: sideClass(players[side])});
    add(box, 'b', name);
    add(box, 'small', `${player} · strength ${left} of ${full}`);
    add(box, 'span').style.setProperty('--left', `${full ? (100 * left) / full : 0}%`);
  });
}

/** Matches the name of any piece, but not "Foot #1" or "Foot" within "Foot #12". */
function namePattern() {
  const titles = steps[last].pieces.map((piece) => piece.title).filter(Boolean);
  const longestFirst = titles.sort((one, other) => other.length - one.length);
  const literal = longestFirst.map((title) => title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`(${literal.join('|') || '(?!)'})(?!\\w)`);
}

/** @param {Element} element @param {Element[]} shapes */
function pickOnHover(element, shapes) {
  for (const event of ['pointerenter', 'pointerleave']) {
    const toggle = () => shapes.forEach((shape) => shape.classList.toggle('picked', event === 'pointerenter'));
    element.addEventListener(event, toggle);
  }
}

/** @param {Step} step @param {{title: string, shapes: Element[]}[]} drawn */
function showLog(step, drawn) {
  const owners = new Map(step.pieces.map((piece) => [piece.title, piece.player]));
  byId('log').replaceChildren();
  for (const line of step.log) {
    const item = add(byId('log'), 'li');
    const parts = line.split(names);
    for (const part of parts) add(item, 'span', part).className = sideClass(owners.get(part) || null);
    pickOnHover(item, drawn.flatMap(({title, shapes}) => (parts.includes(title) ? shapes : [])));
  }
  byId('log').scrollTop = 0;
}

/** @param {number} wanted */
function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  const step = steps[current];
  const pieces = table.drawPhase(byId('action'), step, current ? steps[current - 1].pieces : []);
  for (const {shapes} of pieces) pickOnHover(shapes[0], shapes);
  showSides(step);
  showLog(step, pieces);

  const mover = step.player === null ? '' : ` · ${replay.sides[players.indexOf(step.player)].name}`;
  const turn = step.turn ? `Turn ${step.turn}${mover}` : 'Before the battle';
  byId('turn').textContent = current === last ? 'Result' : turn;
  Object.assign(byId('phase'), {textContent: step.phase, className: sideClass(step.player)});
  byId('step').textContent = `${current} / ${last}`;
  slider.value = String(current);
  for (const id of ['turn-back', 'phase-back']) byId(id).toggleAttribute('disabled', current === 0);
  for (const id of ['turn-on', 'phase-on']) byId(id).toggleAttribute('disabled', current === last);
}

/** @param {number} wanted */
function go(wanted) {
  show(wanted);
  location.replace(`#${current}`);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = 0;
  byId('play').textContent = playing ? 'Pause' : 'Play';
  if (!playing) return;
  go(current === last ? 0 : current + 1);
  timer = setInterval(() => (current < last ? go(current + 1) : setPlaying(false)), millisecondsPerStep);
}

/** @param {number} wanted */
function stopAt(wanted) {
  setPlaying(false);
  go(wanted);
}

/**
 * The nearest step that begins a turn, going forward (1) or back (-1).
 * @param {number} way
 */
function turnStart(way) {
  let step = current + way;
  while (step > 0 && step < last && steps[step].turn === steps[step - 1].turn) step += way;
  return step;
}

/** @type {{button?: string, key: string, act: () => void}[]} */
const controls = [
  {button: 'turn-back', key: 'ArrowUp', act: () => stopAt(turnStart(-1))},
  {button: 'phase-back', key: 'ArrowLeft', act: () => stopAt(current - 1)},
  {button: 'play', key: ' ', act: () => setPlaying(!timer)},
  {button: 'phase-on', key: 'ArrowRight', act: () => stopAt(current + 1)},
  {button: 'turn-on', key: 'ArrowDown', act: () => stopAt(turnStart(1))},
  {key: 'Home', act: () => stopAt(0)},
  {key: 'End', act: () => stopAt(last)},
];

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const control = controls.find(({key}) => key === event.key);
  const target = /** @type {Element} */ (event.target);
  const scrollsLog = target.id === 'log' && /Up|Down/.test(event.key);
  const hasOwnUse = scrollsLog || (event.key === ' ' && target.matches('button, #names'));
  if (!control || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control.act();
}

const stepInAddress = () => parseInt(location.hash.slice(1), 10) || 0;

document.title = byId('title').textContent = replay.title;
byId('game').textContent = replay.game;
slider.max = String(last);
byId('table').classList.toggle('at-sea', steps[0].pieces.every((piece) => !piece.is_solid || piece.gait === 'afloat'));
table.drawGround(byId('table'), byId('ground'), replay.measure);
show(stepInAddress());

for (const {button, act} of controls) if (button) byId(button).addEventListener('click', act);
slider.addEventListener('input', () => stopAt(slider.valueAsNumber));
byId('names').addEventListener('change', () => byId('table').classList.toggle('with-names'));
addEventListener('keydown', pressKey);
addEventListener('hashchange', () => stepInAddress() !== current && show(stepInAddress()));
