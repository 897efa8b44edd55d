import { pushAddress, readAddress } from "./address.js";
import { dropCharts } from "./charts.js";
import { byId, make, offer, onThemeChange, pageData } from "./common.js";
import { heatSection } from "./heat_maps.js";
import {
  changeSection,
  coverageSection,
  distributionSection,
  faultsSection,
  outliersSection,
  winsSection,
} from "./sections.js";
import { studySection } from "./studies.js";
import { summarySection } from "./summary.js";
import { settingsOf, sweepSection } from "./sweep.js";
import { tournamentSection } from "./tournament.js";

/**
 * @typedef {import("./sections.js").Entry} Entry
 * @typedef {{folder: string, runs: number, failed: number, failed_shares: number, coverage: import("./sections.js").Coverage, entries: Entry[],
 *   tournaments: import("./tournament.js").Tournament[]}} Batch
 * @typedef {{scenarios: import("./sections.js").Change[], commands: Record<string, string>[], twins: number[][]}} Comparison
 * @typedef {{scenario: string, variant: string, sides: import("./sections.js").Side[]}} Subject A
 *   scenario or variant, in each batch that has it.
 */
const { batches, comparison, findings, scope, studies } =
  /** @type {{batches: Batch[], comparison?: Comparison, findings: import("./summary.js").Finding[], scope: import("./summary.js").Scope, studies: import("./studies.js").Study[]}} */ (
    pageData()
  );

/** @type {Subject[]} */
const subjects = (comparison?.twins ?? batches[0]?.entries.map((_, i) => [i]) ?? []).map(
  (places) => {
    const sides = places.flatMap((place, index) => {
      const { folder, entries } = batches[index];
      if (place < 0) return [];
      const entry = entries[place];
      const label = comparison ? `${"AB"[index]} (${folder})` : folder;
      const isBase = !entry.variant && entries[place + 1]?.scenario === entry.scenario;
      const title = isBase
        ? `unchanged ${entry.scenario}`
        : [entry.scenario, entry.variant].filter(Boolean).join(" with ");
      return [
        { index, folder: label, name: entries.length > 1 ? `${title} in ${label}` : label, entry },
      ];
    });
    const { scenario, variant } = sides[sides.length - 1].entry;
    return { scenario, variant, sides };
  },
);
const pickers = Object.fromEntries(
  ["scenario", "variant", "side", "key", "subject", "metric"].map((id) => [
    id,
    byId(id, HTMLSelectElement),
  ]),
);

/**
 * A subject's metrics, in groups. Those that are 0 in every run come last.
 * @param {import("./sections.js").Metric[]} metrics
 */
function offerMetrics(metrics) {
  const old = pickers.metric.selectedOptions[0]?.text;
  const titles = new Map(
    Object.entries({ skill: "By skill", reason: "By reason", state_ms: "By AI state" }),
  );
  const zero = "Always 0";
  const used = new Set(
    metrics.filter(({ min, max }) => min !== 0 || max !== 0).map(({ name }) => name),
  );
  /** @type {Map<string, Map<string, HTMLOptionElement>>} */
  const groups = new Map(
    ["Totals", ...titles.values(), "Others", zero].map((title) => [title, new Map()]),
  );
  for (const { name, subject } of metrics) {
    const text = name === "ticks" ? name : name.slice(subject.length + 1);
    const kind = text.includes(".") ? (titles.get(text.split(".")[0]) ?? "Others") : "Totals";
    groups
      .get(used.has(name) ? kind : zero)
      ?.set(name, make("option", { value: name, selected: text === old }, text));
  }
  pickers.metric.replaceChildren(
    ...[...groups]
      .filter(([, options]) => options.size > 0)
      .map(([label, options]) => make("optgroup", { label }, ...options.values())),
  );
}

/** The factions, with first the one whose wins differ most among these. @param {Entry[]} entries */
function sidesBySpread(entries) {
  /** @type {Map<string, {low: number, high: number}>} */
  const ranges = new Map();
  for (const { name, value } of entries.flatMap((entry) => entry.wins)) {
    const { low, high } = ranges.get(name) ?? { low: value, high: value };
    ranges.set(name, { low: Math.min(low, value), high: Math.max(high, value) });
  }
  const spread = (/** @type {{low: number, high: number}} */ { low, high }) =>
    Math.round(high - low) + (high > 0 ? 1 : 0);
  return [...ranges].sort((a, b) => spread(b[1]) - spread(a[1])).map(([name]) => name);
}

/** Fills each list, which depends on those before it. @param {URLSearchParams} wanted */
function fillPickers(wanted) {
  /** @type {(id: string, names?: string[]) => string} */
  const pick = (id, names) => {
    const list = pickers[id];
    if (names) offer(list, names);
    if ([...list.options].some((option) => option.value === wanted.get(id)))
      list.value = wanted.get(id) ?? "";
    return list.value;
  };
  const scenario = pick(
    "scenario",
    subjects.map((subject) => subject.scenario),
  );
  const variants = subjects.filter((subject) => subject.scenario === scenario);
  const variant = pick(
    "variant",
    variants.map((subject) => subject.variant),
  );
  const entries = variants.flatMap((subject) => subject.sides.map((side) => side.entry));
  const keys = variants.flatMap((subject) => [...settingsOf(subject.variant).keys()]);
  pick("side", sidesBySpread(entries));
  pick("key", keys);
  byId("variant-label", HTMLElement).hidden = byId("side-label", HTMLElement).hidden =
    variants.length < 2;
  byId("key-label", HTMLElement).hidden = new Set(keys).size < 2;
  const metrics = entries.flatMap((entry) => entry.metrics);
  const owner = pick(
    "subject",
    metrics.map((metric) => metric.subject),
  );
  offerMetrics(metrics.filter((metric) => metric.subject === owner));
  pick("metric");
  return {
    variants,
    chosen: variants.find((subject) => subject.variant === variant) ?? variants[0],
  };
}

/** @param {URLSearchParams} wanted */
function render(wanted = new URLSearchParams()) {
  if (subjects.length === 0) return;
  const { variants, chosen } = fillPickers(wanted);
  const { sides } = chosen;
  const place =
    comparison?.scenarios.findIndex(
      (one) => one.scenario === chosen.scenario && one.variant === chosen.variant,
    ) ?? -1;
  const metric = pickers.metric.value;
  const sections = byId("sections", HTMLElement);
  dropCharts(sections);
  sections.replaceChildren(
    ...faultsSection(sides),
    ...(comparison
      ? [changeSection(comparison.scenarios[place], comparison.commands[place], sides)]
      : []),
    ...(variants.length > 1
      ? [
          sweepSection(variants, chosen, {
            key: pickers.key.value,
            side: pickers.side.value,
            metric,
          }),
        ]
      : []),
    winsSection(sides),
    distributionSection(sides, metric),
    heatSection(sides),
    outliersSection(sides),
    coverageSection(batches[batches.length - 1]),
  );
}

function onPick() {
  pushAddress(Object.fromEntries(Object.entries(pickers).map(([id, list]) => [id, list.value])));
}

/** @param {{scenario: string, variant: string}} place */
function goTo({ scenario, variant }) {
  render(new URLSearchParams({ scenario, variant }));
  onPick();
  pickers.scenario.focus();
  byId("pickers", HTMLElement).scrollIntoView();
}

function renderOverview() {
  const overview = byId("overview", HTMLElement);
  dropCharts(overview);
  overview.replaceChildren(
    ...(batches.length > 0 ? [summarySection(batches, { findings, scope }, subjects, goTo)] : []),
    ...batches.flatMap(({ folder, tournaments }, side) =>
      tournaments.map((one, i) => tournamentSection(one, folder, `tournament-${side}-${i}`)),
    ),
    ...studies.map(studySection),
  );
}

byId("title", HTMLElement).textContent = document.title;
byId("pickers", HTMLElement).hidden = subjects.length === 0;
byId("pickers", HTMLElement).onchange = () => {
  render();
  onPick();
};
onThemeChange(() => {
  renderOverview();
  render();
});
renderOverview();

/** Without an address, the page opens on the first thing that failed or moved. */
function followAddress() {
  const [{ scenario = "", variant = "" } = {}] = findings.filter((finding) =>
    ["failed", "moved"].includes(finding.kind),
  );
  for (const list of Object.values(pickers)) list.replaceChildren();
  render(location.hash ? readAddress() : new URLSearchParams({ scenario, variant }));
}
addEventListener("hashchange", followAddress);
followAddress();
