/**
 * Adds a side's outline to the path. Sides differ in shape as well as in colour.
 * @param {CanvasRenderingContext2D} context
 * @param {number} side
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function addShape(context, side, x, y, radius) {
  const [corners, turn] = [
    [0, 0],
    [4, 0.125],
    [3, -0.25],
    [4, 0],
    [5, -0.25],
    [3, 0.25],
  ][side % 6];
  if (corners === 0) {
    context.moveTo(x + radius, y);
    return context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (let i = 0; i <= corners; ++i) {
    const angle = 2 * Math.PI * (turn + i / corners);
    context[i === 0 ? "moveTo" : "lineTo"](
      x + 1.22 * radius * Math.cos(angle),
      y + 1.22 * radius * Math.sin(angle),
    );
  }
}

/**
 * Adds an arrow to the path. It keeps `gap` away from both points. A point may be NaN, for no place.
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @param {number} gap
 */
export function addArrow(context, [x, y], [toX, toY], gap) {
  const length = Math.hypot(toX - x, toY - y);
  if (!(length >= gap)) return;
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  const [tipX, tipY] = [toX - dx * gap, toY - dy * gap];
  const barb = Math.min(Math.max(gap * 0.7, 3), 9);
  context.moveTo(x, y);
  context.lineTo(tipX, tipY);
  context.moveTo(tipX - barb * (dx + dy / 2), tipY - barb * (dy - dx / 2));
  context.lineTo(tipX, tipY);
  context.lineTo(tipX - barb * (dx - dy / 2), tipY - barb * (dy + dx / 2));
}
