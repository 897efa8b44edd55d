import { make } from "./common.js";
import { section } from "./sections.js";
import { tableOf } from "./tables.js";

/** @typedef {{kind: string, scenario: string, variant: string, text: string, command: string}} Finding */

export const approximationsTitle = "What is not simulated exactly";

/**
 * @param {import("./report.js").Batch[]} batches
 * @param {Finding[]} findings
 * @param {import("./report.js").Subject[]} subjects
 * @param {(place: {scenario: string, variant: string}) => void} show
 */
export function summarySection(batches, findings, subjects, show) {
  /** @param {{scenario: string, variant: string}} place */
  const link = (place) =>
    make("button", { className: "link", onclick: () => show(place) }, place.scenario);
  /** @type {(kind: string, title: string, otherwise: string) => Node[]} */
  const part = (kind, title, otherwise) => {
    const items = findings
      .filter((finding) => finding.kind === kind)
      .map((finding) =>
        make("li", {}, link(finding), `: ${finding.text}`, make("code", {}, finding.command)),
      );
    return [
      make("h3", {}, items.length > 0 ? title : otherwise),
      make("ul", { id: kind, hidden: items.length === 0 }, ...items),
    ];
  };
  const rows = [...new Set(subjects.map((subject) => subject.scenario))].map((scenario) => {
    const own = subjects.filter((subject) => subject.scenario === scenario);
    const cells = batches.flatMap((_, index) => {
      const entries = own.flatMap(({ sides }) =>
        sides.filter((side) => side.index === index).map((side) => side.entry),
      );
      const sum = (/** @type {"runs" | "failed"} */ key) =>
        String(entries.reduce((total, entry) => total + entry[key], 0));
      return [
        sum("runs"),
        sum("failed"),
        entries.length > 1 ? `${entries.length} variants` : (entries[0]?.outcome ?? "not run"),
      ];
    });
    return [link(own[0]), ...cells];
  });
  const letter = (/** @type {number} */ index) => (batches.length > 1 ? `${"AB"[index]}: ` : "");
  return section(
    "summary",
    "Summary",
    batches
      .map(
        ({ folder, runs, failed }, i) =>
          `${letter(i)}${folder} has ${runs.toLocaleString("en")} runs, of which ${failed.toLocaleString("en")} failed.`,
      )
      .join(" "),
    ...part("failed", "What failed", "Nothing failed"),
    ...(batches.length > 1 ? part("moved", "What moved", "Every pair of runs behaves alike") : []),
    ...part("odd", "What looks odd", "Nothing looks odd"),
    ...(findings.some(({ kind }) => kind === "approximated")
      ? part("approximated", approximationsTitle, "")
      : []),
    tableOf(
      [
        "Scenario",
        ...batches.flatMap((_, i) =>
          ["Runs", "Failed", "Winner"].map((title) => letter(i) + title),
        ),
      ],
      rows,
    ),
  );
}
