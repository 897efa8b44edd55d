import { colour, freshContext, make } from "./common.js";
import { drawGuards, drawRecoils } from "./guards.js";
import { drawLabels } from "./labels.js";
import { Numbers } from "./numbers.js";
import { counted, listed } from "./sentences.js";
import { addArrow, addShape } from "./shapes.js";
import { drawAreas, drawCasts, drawProjectiles } from "./skills.js";
import { setText } from "./tables.js";
import { oneTile } from "./tape.js";

/**
 * @typedef {{x: number, y: number, scale: number}} View The middle in tiles, and pixels to a tile.
 * @typedef {{hue: string, shape: number}} Look
 * @typedef {{camera: View, looks: Map<string, Look>, selected: string, differing: Set<string>,
 *   named: boolean}} Scene The looks are those of the sides.
 */

/** Draws one replay's map and units. */
export class Board {
  /** @param {import("./tape.js").Tape} tape */
  constructor(tape) {
    this.tape = tape;
    this.canvas = make("canvas", { role: "img", ariaLabel: `The map ${tape.run.name}` });
    this.caption = make("p");
    this.element = make("div", { className: "board" }, this.canvas, this.caption);
    this.ground = make("canvas", {
      width: tape.run.map.width || 1,
      height: tape.run.map.height || 1,
    });
    this.paintGround();
    this.context = freshContext(this.canvas);
    this.size = [0, 0];
    /** Each unit's place on the canvas, as it was last drawn. */
    this.spots = new Float64Array(2 * tape.run.units.length);
    /** @type {number[]} */
    this.living = [];
    /** @type {number[]} */
    this.corpses = [];
  }

  paintGround() {
    const { width, runs } = this.tape.run.map;
    const context = this.ground.getContext("2d");
    const numbers = new Numbers(runs);
    for (let kind = 0, at = 0; context && numbers.at < numbers.bytes.length; ++kind) {
      context.fillStyle = colour(["floor", "wall", "safe"][kind % 3]);
      for (const end = at + numbers.unsigned(); at < end;) {
        const length = Math.min(end - at, width - (at % width));
        context.fillRect(at % width, Math.floor(at / width), length, 1);
        at += length;
      }
    }
  }

  /**
   * The name of the unit that is drawn nearest a point, or "".
   * @param {number} x
   * @param {number} y
   * @param {View} camera
   */
  unitAt(x, y, camera) {
    let best = { name: "", gap: Math.max(12, camera.scale * 0.7) };
    for (const unit of [...this.living, ...this.corpses]) {
      const gap = Math.hypot(this.spots[2 * unit] - x, this.spots[2 * unit + 1] - y);
      if (gap < best.gap) best = { name: this.tape.run.units[unit].name, gap };
    }
    return best.name;
  }

  /**
   * @param {View} camera
   * @param {number} x In tiles.
   * @param {number} y
   * @returns {[number, number]}
   */
  project(camera, x, y) {
    return [
      this.size[0] / 2 + (x - camera.x) * camera.scale,
      this.size[1] / 2 + (y - camera.y) * camera.scale,
    ];
  }

  /** @param {number} unit @returns {[number, number]} */
  spot(unit) {
    return [this.spots[2 * unit], this.spots[2 * unit + 1]];
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { tape } = this;
    const { camera } = scene;
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    const context = (this.context = freshContext(this.canvas));
    context.imageSmoothingEnabled = camera.scale < 1;
    context.drawImage(
      this.ground,
      ...this.project(camera, -0.5, -0.5),
      this.ground.width * camera.scale,
      this.ground.height * camera.scale,
    );

    const positions = tape.plain("position");
    this.corpses = [];
    this.living = [];
    /** @type {string[]} */
    const unplaced = [];
    for (let unit = 0; unit < tape.run.units.length; ++unit) {
      this.spots.set(
        this.project(camera, positions[2 * unit] / oneTile, positions[2 * unit + 1] / oneTile),
        2 * unit,
      );
      const status = tape.status(unit);
      const hasPlace = !Number.isNaN(positions[2 * unit]);
      if (status === "alive" && hasPlace) this.living.push(unit);
      if (status === "alive" && !hasPlace) unplaced.push(tape.run.units[unit].name);
      if (status === "dead" && hasPlace) this.corpses.push(unit);
    }
    const radius = Math.max(camera.scale * 0.4, this.living.length > 200 ? 2 : 5);
    drawAreas(this, camera);
    this.drawMasters(scene);
    this.drawSides(scene, radius);
    this.drawBlows();
    this.drawVitals(radius);
    drawGuards(this, radius);
    drawRecoils(this, camera, radius);
    drawCasts(this, camera, radius);
    drawProjectiles(this, camera);
    this.drawMarks(scene, radius);
    drawLabels(this, scene, radius);

    const { name, winner, failure, length } = tape.run;
    const ending = failure ? `stopped: ${failure}` : winner ? `${winner} won` : tape.run.ending;
    const over = tape.tick === length - 1;
    const missing = unplaced.length > 3 ? counted(unplaced.length, "unit") : listed(unplaced);
    setText(
      this.caption,
      [name, over && `ended at tick ${tape.tick} · ${ending}`, missing && `no position: ${missing}`]
        .filter(Boolean)
        .join(" · "),
    );
  }

  /**
   * @param {string} style
   * @param {number} width
   * @param {() => void} addLines
   * @param {number[]} dash
   */
  stroke(style, width, addLines, dash = []) {
    const { context } = this;
    Object.assign(context, { strokeStyle: style, lineWidth: width });
    context.setLineDash(dash);
    context.beginPath();
    addLines();
    context.stroke();
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  line(from, to) {
    if (Number.isNaN(from[0] + to[0])) return;
    this.context.moveTo(...from);
    this.context.lineTo(...to);
  }

  /** Ties each pet or summon to its boss or summoner. @param {Scene} scene */
  drawMasters(scene) {
    const { tape } = this;
    for (const unit of this.living) {
      const { master: name, side } = tape.run.units[unit];
      const master = name ? (tape.units.get(name) ?? tape.units.get(`${name}#0`)) : undefined;
      if (master === undefined || tape.status(master) !== "alive") continue;
      const hue = scene.looks.get(side)?.hue ?? "grey";
      this.stroke(`${colour(hue)}33`, 5, () => this.line(this.spot(unit), this.spot(master)));
    }
  }

  /**
   * Units, corpses, and an arrow from each unit to its target.
   * @param {Scene} scene
   * @param {number} radius
   */
  drawSides(scene, radius) {
    const { context, tape } = this;
    const targets = tape.plain("target");
    /** @param {number} unit */
    const lookOf = (unit) => scene.looks.get(tape.run.units[unit].side);
    /** Items have no look, and are left out. @param {number[]} units */
    const byHue = (units) => {
      /** @type {Map<string, number[]>} */
      const groups = new Map();
      for (const unit of units) {
        const hue = lookOf(unit)?.hue;
        if (!hue) continue;
        if (!groups.has(hue)) groups.set(hue, []);
        groups.get(hue)?.push(unit);
      }
      return groups;
    };
    for (const [hue, units] of byHue(this.corpses)) {
      this.stroke(`${colour(hue)}99`, 1.25, () => {
        for (const [x, y] of units.map((unit) => this.spot(unit))) {
          for (const slope of [0.7, -0.7])
            this.line(
              [x - radius * 0.7, y - radius * slope],
              [x + radius * 0.7, y + radius * slope],
            );
        }
      });
    }
    const living = byHue(this.living);
    for (const [hue, units] of living) {
      context.fillStyle = colour(hue);
      for (const unit of units) {
        context.beginPath();
        addShape(context, lookOf(unit)?.shape ?? 0, ...this.spot(unit), radius);
        context.fill();
      }
    }
    for (const [hue, units] of living) {
      this.stroke(`${colour(hue)}aa`, 1.25, () => {
        for (const unit of units) {
          if (targets[unit] > 0)
            addArrow(context, this.spot(unit), this.spot(targets[unit] - 1), radius * 1.2);
        }
      });
    }
  }

  /** Life, facing, and items. @param {number} radius */
  drawVitals(radius) {
    const { context, tape } = this;
    const life = tape.plain("hp");
    const facing = tape.plain("facing");
    for (const unit of this.living) {
      const [x, y] = this.spot(unit);
      const { side, fullLife } = tape.run.units[unit];
      if (!side) {
        this.stroke(colour("faint"), 1.5, () =>
          context.rect(x - radius * 0.6, y - radius * 0.6, radius * 1.2, radius * 1.2),
        );
        continue;
      }
      if (fullLife > 0 && (life[unit] < fullLife || radius >= 5)) {
        const height = radius >= 5 ? 3 : 1;
        context.fillStyle = colour("line");
        context.fillRect(x - radius, y - radius * 1.3 - height - 1, 2 * radius, height);
        context.fillStyle = colour("ink");
        context.fillRect(
          x - radius,
          y - radius * 1.3 - height - 1,
          2 * radius * Math.min(life[unit] / fullLife, 1),
          height,
        );
      }
      if (tape.has("weapons") && tape.words(tape.fields.get("weapons") ?? 0, unit).length > 0) {
        const angle = (facing[unit] / 65536) * 2 * Math.PI;
        this.stroke(colour("ink"), 2, () =>
          this.line(
            [x, y],
            [x + 1.6 * radius * Math.cos(angle), y + 1.6 * radius * Math.sin(angle)],
          ),
        );
      }
    }
  }

  /** Those of the last moment. */
  drawBlows() {
    const { tape } = this;
    const life = tape.plain("hp");
    const addLines = () => {
      for (const { kind, unit, target, value } of tape.events(tape.tick - 2, tape.tick)) {
        // One that has respawned since is no longer where it was hit.
        if (
          kind === "hit" &&
          unit >= 0 &&
          target >= 0 &&
          (value === 0 || life[target] < tape.run.units[target].fullLife)
        )
          this.line(this.spot(unit), this.spot(target));
      }
    };
    this.stroke(colour("ink"), 1, addLines, [2, 3]);
  }

  /**
   * Rings the units that differ and the selected one, with the places that it has in mind.
   * @param {Scene} scene
   * @param {number} radius
   */
  drawMarks(scene, radius) {
    const { context, tape } = this;
    const shown = [...this.living, ...this.corpses];
    this.stroke(
      colour("ink"),
      1.5,
      () => {
        for (const unit of shown) {
          if (scene.differing.has(tape.run.units[unit].name))
            addShape(context, 1, ...this.spot(unit), radius * 1.6 + 3);
        }
      },
      [4, 3],
    );
    const selected = tape.units.get(scene.selected);
    if (selected === undefined || !shown.includes(selected)) return;
    const [x, y] = this.spot(selected);
    this.stroke(colour("ink"), 2, () => addShape(context, 0, x, y, radius * 1.5 + 3));
    this.stroke(
      colour("faint"),
      1,
      () => {
        for (const entry of tape.run.fields.flatMap((field) =>
          field.explains ? tape.entries(field.name, selected) : [],
        )) {
          if (!("at.x" in entry)) continue;
          const place = this.project(scene.camera, entry["at.x"], entry["at.y"]);
          this.line([x, y], place);
          addShape(context, 0, ...place, radius);
        }
      },
      [5, 4],
    );
  }
}
