import { dropCharts } from "./charts.js";
import { byId, make, onThemeChange, pageData } from "./common.js";
import { changeSection, coverageSection, distributionSection, faultsSection } from "./sections.js";
import { outliersSection, sweepSection, winsSection } from "./sections.js";

/** @typedef {{folder: string, coverage: import("./sections.js").Coverage, entries: import("./sections.js").Entry[]}} Batch */
const { batches, comparison } =
  /** @type {{batches: Batch[], comparison?: {scenarios: import("./sections.js").Change[], unpaired_runs: number}}} */ (
    pageData()
  );

const latest = batches[batches.length - 1];
const [scenarioList, variantList, metricList] = ["scenario", "variant", "metric"].map((id) =>
  byId(id, HTMLSelectElement),
);

/**
 * Keeps the choice if it is still there.
 * @param {HTMLSelectElement} list
 * @param {string[]} names
 */
function offer(list, names) {
  const old = list.value;
  list.replaceChildren(
    ...[...new Set(names)].map((name) =>
      make("option", { value: name, selected: name === old }, name),
    ),
  );
}

/** The same in whichever order the sweeps were given. @param {string} variant */
function settings(variant) {
  return variant.split(";").sort().join(";");
}

function render() {
  const variants = latest.entries.filter((entry) => entry.scenario === scenarioList.value);
  offer(
    variantList,
    variants.map((entry) => entry.variant),
  );
  byId("variant-label", HTMLElement).hidden = variants.length < 2;
  const entry = variants[variantList.selectedIndex];
  if (!entry) return;
  // Metrics that vary come first.
  offer(
    metricList,
    [...entry.metrics.filter((metric) => metric.min < metric.max), ...entry.metrics].map(
      (metric) => metric.name,
    ),
  );

  const isTwin = (/** @type {{scenario: string, variant: string}} */ other) =>
    other.scenario === entry.scenario && settings(other.variant) === settings(entry.variant);
  const sides = batches.flatMap(({ folder, entries }, i) => {
    const twin = batches.every((batch) => batch.entries.length === 1)
      ? entries[0]
      : entries.find(isTwin);
    return twin
      ? [
          {
            name: comparison ? `${"AB"[i]} (${folder})` : entry.variant || entry.scenario,
            entry: twin,
          },
        ]
      : [];
  });
  const change = comparison?.scenarios.find(isTwin);
  dropCharts();
  byId("sections", HTMLElement).replaceChildren(
    ...faultsSection(sides),
    ...(change ? [changeSection(change, entry)] : []),
    ...(variants.length > 1 ? [sweepSection(variants, metricList.value)] : []),
    winsSection(sides),
    distributionSection(sides, metricList.value),
    outliersSection(entry),
    coverageSection(latest.coverage),
  );
}

byId("title", HTMLElement).textContent = document.title;
byId("summary", HTMLElement).textContent = batches
  .map(({ folder, entries }) => {
    const failing = new Set(
      entries.filter((entry) => entry.faults.length > 0).map((entry) => entry.scenario),
    );
    const runs = entries.reduce((sum, entry) => sum + entry.runs, 0);
    return `${folder} has ${runs} runs, and ${failing.size > 0 ? `failures in ${[...failing].join(", ")}` : "none failed"}.`;
  })
  .concat(
    comparison?.unpaired_runs ? [`${comparison.unpaired_runs} runs could not be compared.`] : [],
  )
  .join(" ");
offer(
  scenarioList,
  latest.entries.map((entry) => entry.scenario),
);
for (const list of [scenarioList, variantList, metricList]) list.onchange = render;
onThemeChange(render);
render();
