import { colour, figure, make, seriesColour, seriesDash } from "./common.js";

/** @typedef {import("chart.js").ChartConfiguration<import("chart.js").ChartType, unknown[]>} Configuration */

/** @typedef {{value: number, low: number, high: number}} Estimate */

/** Missing if Skirmish was built without it. */
const { Chart } = /** @type {{Chart?: typeof import("chart.js").Chart}} */ (globalThis);

/** Before they are taken out of the page. @param {HTMLElement} holder */
export function dropCharts(holder) {
  for (const canvas of holder.querySelectorAll("canvas")) Chart?.getChart(canvas)?.destroy();
}

/**
 * @param {Configuration} configuration
 * @param {number} height
 * @param {string} label For those who can't see it.
 */
function chartOf(configuration, height, label) {
  if (!Chart) return make("p", { className: "faint" }, "This build of Skirmish has no charts.");
  Object.assign(Chart.defaults, {
    color: colour("faint"),
    borderColor: colour("line"),
    animation: false,
    maintainAspectRatio: false,
  });
  const canvas = make("canvas", { role: "img", ariaLabel: label });
  const frame = make("div", { className: "chart" }, canvas);
  frame.style.height = `${height}px`;
  // It needs its size, which it has once it is in the page.
  queueMicrotask(() => canvas.isConnected && new Chart(canvas, configuration));
  return frame;
}

/** @param {string} text */
function axis(text) {
  return { title: { display: true, text }, grid: { color: colour("line") } };
}

/**
 * For each label, a dot at each series' value, on a bar for its interval.
 * @param {string[]} labels
 * @param {{name: string, rows: (Estimate | undefined)[]}[]} series
 * @param {string} unit
 * @param {{min?: number, max?: number, suggestedMin?: number, suggestedMax?: number}} range
 */
export function intervalChart(labels, series, unit, range) {
  /** @type {import("chart.js").Plugin} */
  const dots = {
    id: "dots",
    afterDatasetsDraw(chart) {
      for (const [index, { rows }] of series.entries()) {
        rows.forEach((row, i) => {
          if (!row || !chart.isDatasetVisible(index)) return;
          const [x, y] = [
            chart.scales.x.getPixelForValue(row.value),
            chart.getDatasetMeta(index).data[i].y,
          ];
          chart.ctx.fillStyle = seriesColour(index);
          chart.ctx.beginPath();
          if (index === 0) chart.ctx.arc(x, y, 5, 0, 2 * Math.PI);
          else chart.ctx.rect(x - 4.5, y - 4.5, 9, 9);
          chart.ctx.fill();
        });
      }
    },
  };
  const datasets = series.map(({ name, rows }, i) => ({
    label: name,
    data: rows.map((row) => (row ? [row.low, row.high] : null)),
    backgroundColor: seriesColour(i),
    maxBarThickness: 3,
  }));
  return chartOf(
    {
      type: "bar",
      data: { labels, datasets },
      plugins: [dots],
      options: {
        indexAxis: "y",
        scales: {
          x: { ...axis(unit), ...range },
          y: {
            grid: { display: false },
            ticks: {
              autoSkip: false,
              // A label gets a third of the width. The table has it whole.
              callback(_, i) {
                const most = Math.floor(this.chart.width / 18);
                return labels[i].length > most ? `…${labels[i].slice(1 - most)}` : labels[i];
              },
            },
          },
        },
        plugins: { legend: { display: series.length > 1 } },
      },
    },
    70 + labels.length * 16 * (series.length + 0.6) + (series.length > 1 ? 30 : 0),
    unit,
  );
}

/**
 * @param {{name: string, metric: import("./sections.js").Metric}[]} series
 */
export function histogramChart(series) {
  const datasets = series.map(({ name, metric: { bins, min, width } }, i) => {
    const total = bins.reduce((sum, count) => sum + count, 0) || 1;
    // Bins of unlike widths are drawn to one scale, that of the first.
    const scale = (100 * series[0].metric.width) / width / total;
    const start = min - (Number.isInteger(width) && Number.isInteger(min) ? 0.5 : 0);
    const steps = bins.flatMap((count, bin) =>
      [0, 1].map((edge) => ({ x: start + (bin + edge) * width, y: count * scale })),
    );
    return {
      label: name,
      data: [{ x: start, y: 0 }, ...steps, { x: start + bins.length * width, y: 0 }],
      fill: true,
      pointRadius: 0,
      borderWidth: 2,
      borderColor: seriesColour(i),
      borderDash: seriesDash(i),
      backgroundColor: `${seriesColour(i)}33`,
    };
  });
  const { name, width } = series[0].metric;
  return chartOf(
    {
      type: "line",
      data: { datasets },
      options: {
        scales: {
          x: { type: "linear", ...axis(name) },
          y: { ...axis(`% of runs for each ${figure(width)}`), min: 0 },
        },
        plugins: { legend: { display: series.length > 1 } },
      },
    },
    260,
    `The distribution of ${name}`,
  );
}

/**
 * @typedef {{target?: number, answer?: {at: number, name: string, range?: (number | null)[] | null}}} Marks
 */

/**
 * Draws a level line at a target, and an upright one at an answer, within its range.
 * @param {Marks} marks
 * @returns {import("chart.js").Plugin}
 */
function marksPlugin({ target, answer }) {
  return {
    id: "marks",
    afterDatasetsDraw({ ctx, scales, chartArea: { left, right, top, bottom } }) {
      ctx.save();
      ctx.strokeStyle = colour("ink");
      ctx.setLineDash([5, 4]);
      ctx.beginPath();
      if (answer) {
        const [x, from, to] = [answer.at, ...(answer.range ?? [null, null])].map((value) =>
          scales.x.getPixelForValue(value ?? answer.at),
        );
        ctx.fillStyle = `${colour("orange")}30`;
        ctx.fillRect(from, top, to - from, bottom - top);
        ctx.moveTo(x, top);
        ctx.lineTo(x, bottom);
        const isLeft = x > (left + right) / 2;
        ctx.fillStyle = colour("ink");
        ctx.textAlign = isLeft ? "right" : "left";
        ctx.fillText(`${answer.name} ${answer.at}`, x + (isLeft ? -5 : 5), (top + 3 * bottom) / 4);
      }
      if (target !== undefined) {
        const y = scales.y.getPixelForValue(target);
        ctx.moveTo(left, y);
        ctx.lineTo(right, y);
        ctx.fillStyle = colour("ink");
        ctx.textAlign = "left";
        ctx.fillText(`target ${target}`, left + 5, y < top + 20 ? y + 14 : y - 7);
      }
      ctx.stroke();
      ctx.restore();
    },
  };
}

/**
 * Curves, each in the band of its interval.
 * @param {string} key
 * @param {string[]} values
 * @param {{name: string, rows: (Estimate | undefined)[]}[]} series
 * @param {string} unit
 * @param {Marks} marks
 */
export function curveChart(key, values, series, unit, marks = {}) {
  const numeric = values.every((value) => value.trim() !== "" && Number.isFinite(Number(value)));
  const order = [...values.keys()].sort((a, b) =>
    numeric ? Number(values[a]) - Number(values[b]) : a - b,
  );
  const datasets = series.flatMap(({ name, rows }, index) => {
    const points = (/** @type {"value" | "low" | "high"} */ part) =>
      order.map((i) => ({
        x: numeric ? Number(values[i]) : values[i],
        y: rows[i]?.[part] ?? null,
      }));
    const band = {
      label: "",
      pointRadius: 0,
      pointHitRadius: 0,
      borderWidth: 0,
      backgroundColor: `${seriesColour(index)}30`,
    };
    return [
      {
        label: name,
        data: points("value"),
        borderColor: seriesColour(index),
        backgroundColor: seriesColour(index),
        borderDash: seriesDash(index),
        borderWidth: 2,
        pointRadius: values.length > 40 ? 0 : 4,
        pointStyle: ["circle", "rect", "triangle", "rectRot"][index % 4],
      },
      { ...band, data: points("low") },
      { ...band, data: points("high"), fill: "-1" },
    ];
  });
  return chartOf(
    {
      type: "line",
      data: { datasets },
      plugins: [marksPlugin(marks)],
      options: {
        scales: {
          x: { type: numeric ? "linear" : "category", ...axis(key) },
          y: { ...axis(unit), suggestedMin: marks.target, suggestedMax: marks.target },
        },
        plugins: {
          legend: {
            display: series.some(({ name }) => name),
            onClick: () => undefined,
            labels: { usePointStyle: true, filter: (item) => item.text !== "" },
          },
        },
      },
    },
    320,
    `${unit} against ${key}`,
  );
}
