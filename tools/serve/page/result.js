/* global byId, make, askServer, stopJob, view */
/* exported Result */
// One view's results. The server draws them and escapes users' text; a failure leaves the last ones in sight.

class Result {
  /** @param {string} name @param {() => object | null} jobNow What to ask for, or null if there is nothing. */
  constructor(name, jobNow) {
    this.name = name;
    this.jobNow = jobNow;
    /** @type {HTMLElement} */
    this.box = byId(`${name}-result`);
    this.errors = make('div', {className: 'errors'});
    this.errors.setAttribute('aria-live', 'polite');
    this.cards = make('div', {className: 'cards'});
    this.busy = make('p', {className: 'busy', hidden: true}, 'Working it out… ',
        make('button', {onclick: () => stopJob(name)}, 'Stop'));
    this.box.append(this.busy, this.errors, this.cards);
    /** As the server last gave it. */
    this.html = '';
    /**
     * The job that `html` answers.
     * @type {any}
     */
    this.shownJob = null;
    this.shownRival = '';
    this.isCurrent = false;
    this.timer = 0;
  }

  async refresh() {
    const job = this.jobNow();
    this.isCurrent = false;
    if (!view.isSound) return;
    const rival = view.rival;
    this.setBusy(job !== null);
    const reply = job ? await askServer(this.name, job) : {html: ''};
    if (!reply || (job && !this.jobNow())) return;
    this.setBusy(false);
    this.isCurrent = !reply.errors;
    this.errors.innerHTML = reply.errors || '';
    this.box.classList.toggle('stale', Boolean(reply.errors));
    if (reply.errors) return;
    const isSameQuestion = rival === this.shownRival && JSON.stringify(job) === JSON.stringify(this.shownJob);
    const earlier = isSameQuestion ? this.figures() : new Map();
    this.cards.innerHTML = this.html = reply.html;
    [this.shownJob, this.shownRival] = [job, rival];
    for (const [key, figure] of this.figures()) {
      const was = earlier.get(key)?.textContent;
      if (was && was !== figure.textContent) figure.after(make('small', {className: 'was'}, `was ${was}`));
    }
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.box.setAttribute('aria-busy', String(isBusy));
    clearTimeout(this.timer);
    if (isBusy) this.timer = window.setTimeout(() => (this.busy.hidden = false), 500);
    else this.busy.hidden = true;
  }

  /** Each figure on show, by its question and its place in the chart. */
  figures() {
    return new Map([...this.cards.querySelectorAll('[data-key]')].map((figure) => [
      `${figure.closest('.card')?.getAttribute('data-query')} ${figure.getAttribute('data-key')}`, figure,
    ]));
  }
}
