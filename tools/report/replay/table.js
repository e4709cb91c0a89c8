// Draws the table. The views are those of stdlib/battlefield/record.drill, with lengths in ticks.

/**
 * @typedef {{x: number, y: number}} Place
 * @typedef {{x: number, y: number, facing: number, width: number, depth: number}} Base
 * @typedef {{title: string, look: string, base: Base}} AreaView
 * @typedef {{width: number, depth: number, areas: AreaView[]}} TableView
 * @typedef {{title: string, player: string, is_solid: boolean, gait: string, in_play: boolean, base: Base,
 *   strength: number, full_strength: number, condition: string}} PieceView
 * @typedef {{title: string, base: Base, holder: ?string}} ObjectiveView
 * @typedef {{turn: number, player: ?string, phase: string, pieces: PieceView[], objectives: ObjectiveView[]}} PhaseView
 * @typedef {{name: string, ticks: number}} Measure
 */

const players = ['first player', 'second player'];
const looksFromBelow = ['hill', 'crops', 'rough', 'marsh', 'wood', 'water', 'road', 'buildings', 'earthworks', 'wall'];
const naturalLooks = ['hill', 'rough', 'marsh', 'wood'];
const markerRadius = 9;
const star = 'M0-7 1.6-2.2 6.7-2.2 2.6 .8 4.1 5.7 0 2.7-4.1 5.7-2.6 .8-6.7-2.2-1.6-2.2z';

/** @param {?string} player */
const sideClass = (player) => (player === null ? '' : `side-${players.indexOf(player)}`);

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes, text = '') {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/** @param {Base} base */
const outline = ({width, depth}) => ({x: -width / 2, y: -depth / 2, width, height: depth});

/** @param {Base} base */
const placed = ({x, y, facing}) => `translate(${x} ${y}) rotate(${facing})`;

/**
 * How far a base reaches south of its centre.
 * @param {Base} base
 */
function reach({facing, width, depth}) {
  const angle = (facing * Math.PI) / 180;
  return (Math.abs(Math.sin(angle)) * width + Math.abs(Math.cos(angle)) * depth) / 2;
}

/**
 * The place that is `right` of a base's centre and `back` from it, as the base faces.
 * @param {Base} base @param {number} right @param {number} back
 */
function beside({x, y, facing}, right, back) {
  const [sin, cos] = [Math.sin((facing * Math.PI) / 180), Math.cos((facing * Math.PI) / 180)];
  return {x: x + right * cos - back * sin, y: y + right * sin + back * cos};
}

/**
 * Whether a place is within a margin of a base.
 * @param {Place} place @param {Base} base @param {number} margin
 */
function isNear(place, base, margin) {
  const {x, y} = beside({...base, x: 0, y: 0, facing: -base.facing}, place.x - base.x, place.y - base.y);
  return Math.abs(x) < base.width / 2 + margin && Math.abs(y) < base.depth / 2 + margin;
}

/**
 * The first of the places for a label of this width at which least of it meets the bases.
 * @param {Place[]} places @param {number} width @param {Base[]} bases
 */
function clearest(places, width, bases) {
  const along = [-0.5, -0.25, 0, 0.25, 0.5].map((share) => share * width);
  const isTaken = (/** @type {Place} */ place) => bases.some((base) => isNear(place, base, 6));
  const met = places.map(({x, y}) => along.filter((by) => isTaken({x: x + by, y})).length);
  return places[met.indexOf(Math.min(...met))];
}

/* exported Table */
class Table {
  /** @param {TableView} view */
  constructor(view) {
    this.view = view;
    // Every table is drawn about as large, so that lettering and patterns suit them all.
    this.scale = Math.min(1100 / view.width, 800 / view.depth);
  }

  /**
   * A base in the picture's own lengths, in which y runs south.
   * @param {Base} base
   */
  fit({x, y, facing, width, depth}) {
    const {scale, view} = this;
    return {x: x * scale, y: (view.depth - y) * scale, facing, width: width * scale, depth: depth * scale};
  }

  /** @param {Element} svg @param {Element} layer @param {Measure} measure */
  drawGround(svg, layer, measure) {
    const [width, height] = [this.view.width * this.scale, this.view.depth * this.scale];
    svg.setAttribute('viewBox', `-34 -20 ${width + 54} ${height + 42}`);
    draw(layer, 'rect', {class: 'cloth', width, height});
    this.drawAreas(draw(layer, 'svg', {width, height}));
    draw(layer, 'text', {class: 'ruler', x: width / 2, y: -11}, '▲ North');

    const unit = measure.ticks * this.scale;
    const power = 10 ** Math.floor(Math.log10(70 / unit));
    const step = power * ([1, 2, 5].find((times) => times * power * unit >= 70) || 10);
    for (let line = 0; line * step * unit <= Math.max(width, height) + 1; line++) {
      const [at, figure] = [line * step * unit, String(Number((line * step).toPrecision(6)))];
      if (at <= width + 1) {
        draw(layer, 'path', {class: 'grid', d: `M${at} 0V${height}`});
        draw(layer, 'text', {class: 'ruler', x: at, y: height + 12}, line ? figure : `0 ${measure.name}`);
      }
      if (line && at <= height + 1) {
        draw(layer, 'path', {class: 'grid', d: `M0 ${height - at}H${width}`});
        draw(layer, 'text', {class: 'ruler', x: -17, y: height - at}, figure);
      }
    }
  }

  /**
   * All the edges of one look go under all its areas, so that those which overlap make one shape.
   * @param {Element} layer
   */
  drawAreas(layer) {
    for (const look of new Set([...looksFromBelow, ...this.view.areas.map((area) => area.look)])) {
      for (const part of ['edge', 'area']) {
        for (const area of this.view.areas.filter((one) => one.look === look)) {
          const base = this.fit(area.base);
          const rx = naturalLooks.includes(look) ? 12 : 1;
          const shape = draw(layer, 'rect', {class: `${part} ${look}`, transform: placed(base), rx, ...outline(base)});
          draw(shape, 'title', {}, area.title);
        }
      }
    }
  }

  /**
   * Gives the shape of each piece in play, with its title.
   * @param {Element} layer @param {PhaseView} phase @param {PieceView[]} before
   */
  drawPhase(layer, phase, before) {
    layer.replaceChildren();
    const inPlay = phase.pieces.filter((piece) => piece.in_play);
    const covered = inPlay.map((piece) => this.areaCoveredBy(piece));
    const markers = covered.filter((_, index) => !inPlay[index].is_solid);
    for (const objective of phase.objectives) this.drawObjective(layer, objective, covered);
    phase.pieces.forEach((piece, index) => before[index] && this.drawTrace(layer, piece, before[index]));
    const markersLast = inPlay.sort((one, other) => Number(other.is_solid) - Number(one.is_solid));
    const drawn = markersLast.map((piece) => ({piece, shape: this.drawPiece(layer, piece)}));
    return drawn.map(({piece, shape}) => ({
      title: piece.title, shapes: [shape, this.drawLabels(layer, piece, markers)],
    }));
  }

  /** @param {PieceView} piece */
  areaCoveredBy(piece) {
    const base = this.fit(piece.base);
    return piece.is_solid ? base : {...base, width: 2 * markerRadius, depth: 2 * markerRadius};
  }

  /** @param {Element} layer @param {ObjectiveView} objective @param {Base[]} covered */
  drawObjective(layer, {title, base, holder}, covered) {
    const {x, y} = this.fit(base);
    const group = draw(layer, 'g', {class: `objective ${sideClass(holder)}`, transform: `translate(${x} ${y})`});
    draw(group, 'circle', {r: 18});
    draw(group, 'path', {d: 'M-5 11v-22l15 5.5-15 5.5'});
    const places = [29, -29, 44, -44].map((south) => ({x, y: y + south}));
    draw(group, 'text', {class: 'label place', y: clearest(places, 6.5 * title.length, covered).y - y}, title);
  }

  /** @param {Element} layer @param {PieceView} piece @param {PieceView} before */
  drawTrace(layer, piece, before) {
    if (!before.in_play) return;
    const [from, to] = [this.fit(before.base), this.fit(piece.base)];
    const group = draw(layer, 'g', {class: sideClass(piece.player)});
    if (placed(from) !== placed(to)) {
      if (piece.is_solid) draw(group, 'rect', {class: 'trace', transform: placed(from), ...outline(from)});
      draw(group, 'path', {class: 'trace', d: `M${from.x} ${from.y}L${to.x} ${to.y}`});
    }
    if (!piece.in_play) {
      draw(group, 'path', {class: 'fallen', d: `M${to.x - 7} ${to.y - 7}l14 14m0-14-14 14`});
    }
    if (!piece.in_play && piece.is_solid) {
      draw(group, 'rect', {class: 'trace', transform: placed(to), ...outline(to)});
      draw(group, 'text', {class: 'label condition', x: to.x, y: to.y + reach(to) + 9}, 'lost');
    }
  }

  /** @param {Element} layer @param {PieceView} piece */
  drawPiece(layer, piece) {
    const base = this.fit(piece.base);
    const classes = `piece ${sideClass(piece.player)} ${piece.condition ? 'troubled' : ''}`;
    const group = draw(layer, 'g', {class: classes, transform: placed(piece.is_solid ? base : {...base, facing: 0})});
    draw(group, 'title', {}, `${piece.title}: ${piece.strength} of ${piece.full_strength} ${piece.condition}`);
    if (!piece.is_solid) {
      draw(group, 'circle', {class: 'body', r: markerRadius});
      draw(group, 'path', {class: 'solid-sign', d: star});
      return group;
    }
    const {x, y, width, height} = outline(base);
    const lost = piece.full_strength > 0 ? Math.min(1, Math.max(0, 1 - piece.strength / piece.full_strength)) : 0;
    draw(group, 'rect', {class: 'body', x, y, width, height});
    draw(group, 'rect', {class: 'loss', x: -x - lost * width, y, width: lost * width, height});
    if (piece.gait === 'on wheels') {
      draw(group, 'circle', {class: 'solid-sign', r: Math.min(width, height) / 5});
    } else if (piece.gait === 'afloat') {
      draw(group, 'path', {class: 'sign ship', d: `M${x} ${-y}L0 ${y}L${-x} ${-y}`});
    } else {
      const cross = piece.gait === 'on foot' ? `M${x} ${y}L${-x} ${-y}` : '';
      draw(group, 'path', {class: 'sign', d: `M${x} ${-y}L${-x} ${y}${cross}`});
    }
    draw(group, 'path', {class: 'front', d: `M${x} ${y + 2}H${-x}`});
    return group;
  }

  /**
   * Upright, and above every piece.
   * @param {Element} layer @param {PieceView} piece @param {Base[]} markers
   */
  drawLabels(layer, piece, markers) {
    const base = this.fit(piece.base);
    const state = piece.strength < piece.full_strength ? 'hurt' : '';
    const group = draw(layer, 'g', {class: `${sideClass(piece.player)} ${state}`});
    if (piece.is_solid) {
      const [right, back] = [base.width / 2 - 4, base.depth / 2 + 2];
      const corners = [beside(base, -right, back), beside(base, right, back), beside(base, -right, -back)];
      const badge = draw(group, 'g', {transform: placed({...base, ...clearest(corners, 0, markers), facing: 0})});
      const width = 8 + 6 * String(piece.strength).length;
      draw(badge, 'rect', {class: 'badge', x: -width / 2, y: -7, width, height: 14, rx: 7});
      draw(badge, 'text', {class: 'strength'}, String(piece.strength));
    }
    // Its condition goes to the rear, where no enemy in contact is hidden by it.
    const rear = (reach(base) + 15) * (base.facing > 90 && base.facing < 270 ? -1 : 1);
    draw(group, 'text', {class: 'label name', x: base.x, y: base.y - rear}, piece.title);
    draw(group, 'text', {class: 'label condition', x: base.x, y: base.y + rear}, piece.condition);
    return group;
  }
}
