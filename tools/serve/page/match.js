/* global byId, make, fillMenu, askServer */
/* exported MatchUp */
// The menus from which a fight, two units, their options and their states become a query.

/**
 * @typedef {Choice & {choices: Choice[], measure: string, usual: string, is_main: boolean}} Setting
 * @typedef {Choice & {roles: string[], records: number[], settings: Setting[]}} Fight
 * @typedef {Choice & {record: number}} Unit
 * @typedef {{title: string, fights: Fight[], units: Unit[], questions: string[]}} Menus
 * @typedef {{code: string, words: string}} Phrase The same thing for the compiler and for a reader.
 */

/** Some controls, and what has been set in them. That outlasts the controls, which every save makes anew. */
class Settings {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Map<string, Phrase>} */
    this.set = new Map();
  }

  /** @param {Choice[]} offered */
  keepOnly(offered) {
    this.set = new Map([...this.set].filter(([id]) => offered.some((one) => one.id === id)));
  }

  /** @param {string} id @param {Phrase | null} phrase */
  change(id, phrase) {
    if (phrase) this.set.set(id, phrase);
    else this.set.delete(id);
    this.changed();
  }

  /** @param {Choice & {cost: string}} offer */
  tick({id, title, cost}) {
    const box = make('input', {type: 'checkbox', name: id, checked: this.set.has(id)});
    box.onchange = () => this.change(id, box.checked ? {code: id, words: title} : null);
    return make('label', {}, box, title, cost ? make('small', {title: 'points'}, cost) : '');
  }

  /** @param {Setting} setting */
  control({id, title, choices, measure, usual}) {
    const placeholder = usual || 'as usual';
    const control = choices.length ? make('select', {name: id}) : make('input', {name: id, placeholder});
    if (control instanceof HTMLSelectElement) {
      const listed = choices.map((choice) => (choice.id === usual ? {...choice, id: ''} : choice));
      fillMenu(control, listed.some((choice) => !choice.id) ? listed : [{id: '', title: 'as usual'}, ...listed]);
    }
    control.value = this.set.get(id)?.code.slice(`${id}: `.length) ?? '';
    control.onchange = () => {
      const typed = control.value.trim();
      const value = /^[\d.]+$/.test(typed) ? typed + measure : typed;
      const words = `${title}: ${choices.find((choice) => choice.id === value)?.title ?? value}`;
      this.change(id, value ? {code: `${id}: ${value}`, words} : null);
    };
    return make('label', {}, `${title} `, control);
  }

  /**
   * Options come before fields.
   * @param {keyof Phrase} form
   */
  list(form) {
    const isField = (/** @type {Phrase} */ phrase) => Number(phrase.code.includes(':'));
    return [...this.set.values()].sort((one, other) => isField(one) - isField(other)).map((phrase) => phrase[form]);
  }
}

/** @param {string} head @param {string[]} parts */
const bracketed = (head, parts, gap = '') => (parts.length ? `${head}${gap}(${parts.join(', ')})` : head);

/** More would push the second unit off the screen, so they start folded away. */
const mostOffersShown = 4;

class UnitPicker {
  /** @param {number} place @param {() => void} changed */
  constructor(place, changed) {
    this.slot = `unit-${place}`;
    this.settings = new Settings(changed);
    this.role = new Text();
    this.menu = make('select', {name: 'unit', onchange: () => this.load().then(changed)});
    this.offers = make('div', {className: 'offers'});
    this.offersTitle = make('summary', {});
    this.shop = make('details', {className: 'note'}, this.offersTitle, this.offers);
    this.main = make('div', {className: 'settings'});
    this.rest = make('div', {className: 'settings'});
    this.more = make('details', {className: 'note'}, make('summary', {}, 'Stats and other states'), this.rest);
    byId(this.slot).append(make('label', {}, this.role, this.menu), this.main, this.shop, this.more);
    this.shown = '';
  }

  async load() {
    /** @type {{offers?: (Choice & {cost: string})[], settings: Setting[]} | null} */
    const reply = await askServer(this.slot, {kind: 'unit', unit: this.menu.value});
    // Controls that have not changed are left alone, and so keep the focus.
    if (!reply?.offers || JSON.stringify(reply) === this.shown) return;
    this.shown = JSON.stringify(reply);
    const {offers, settings} = reply;
    this.settings.keepOnly([...offers, ...settings]);
    for (const box of [this.offers, this.main, this.rest]) box.textContent = '';
    this.offers.append(...offers.map((offer) => this.settings.tick(offer)));
    for (const setting of settings) (setting.is_main ? this.main : this.rest).append(this.settings.control(setting));
    this.offersTitle.textContent = `Options (${offers.length})`;
    this.shop.hidden = !offers.length;
    this.shop.open = this.shop.open || offers.length <= mostOffersShown;
    this.more.hidden = !this.rest.firstChild;
  }

  /** @returns {Phrase} */
  phrase() {
    return {
      code: bracketed(this.menu.value, this.settings.list('code')),
      words: bracketed(this.menu.selectedOptions[0].text, this.settings.list('words'), ' '),
    };
  }
}

class MatchUp {
  /** @param {() => void} changed */
  constructor(changed) {
    /** @type {Menus} */
    this.menus = {title: '', fights: [], units: [], questions: []};
    /** @type {HTMLSelectElement} */
    this.menu = byId('fight');
    this.menu.onchange = () => this.showFight().then(changed);
    this.circumstances = new Settings(changed);
    this.pickers = [0, 1].map((place) => new UnitPicker(place, changed));
  }

  fight() {
    return this.menus.fights.find(({id}) => id === this.menu.value);
  }

  /** @param {Menus} menus */
  async offer(menus) {
    const isManned = (/** @type {number} */ type) => menus.units.some(({record}) => record === type);
    const hasNamesake = (/** @type {Unit} */ unit) =>
      menus.units.some((other) => other !== unit && other.title === unit.title);
    this.menus = {
      ...menus,
      fights: menus.fights.filter(({records}) => records.every(isManned)),
      units: menus.units.map((unit) => (hasNamesake(unit) ? {...unit, title: `${unit.group} ${unit.title}`} : unit)),
    };
    fillMenu(this.menu, this.menus.fights);
    byId('pickers').hidden = !this.fight();
    byId('no-fights').hidden = Boolean(this.fight());
    await this.showFight();
  }

  /** The first two units that a saved question sets against each other make a likely start. */
  likelyPair() {
    const isUnit = (/** @type {string} */ word) => this.menus.units.some(({id}) => id === word);
    const named = this.menus.questions.map((query) => query.split(/[\s(),]+/).filter(isUnit));
    return named.find((units) => units.length === 2) ?? [];
  }

  async showFight() {
    const fight = this.fight();
    if (!fight) return;
    this.circumstances.keepOnly(fight.settings);
    byId('circumstances').replaceChildren(...fight.settings.map((setting) => this.circumstances.control(setting)));
    await Promise.all(this.pickers.map((picker, place) => {
      picker.role.data = `${fight.roles[place]} `;
      const units = this.menus.units.filter(({record}) => record === fight.records[place]);
      fillMenu(picker.menu, units, this.likelyPair()[place]);
      return picker.load();
    }));
  }

  job() {
    const fight = this.fight();
    if (!fight) return null;
    const [first, second] = this.pickers.map((picker) => picker.phrase());
    return {
      kind: 'odds',
      query: bracketed(fight.id, [first.code, second.code, ...this.circumstances.list('code')]),
      title: `${bracketed(fight.title, this.circumstances.list('words'), ' ')}: ${first.words} against ${second.words}`,
    };
  }
}
