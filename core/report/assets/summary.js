import { make } from "./common.js";
import { failureText, section } from "./sections.js";
import { tableOf } from "./tables.js";

/** @typedef {{kind: string, scenario: string, variant: string, text: string, command: string}} Finding */
/** @typedef {Record<string, {title: string, checked: string}>} Scope By the kind of finding. */

export const approximationsTitle = "What is not simulated exactly";

/**
 * @param {import("./report.js").Batch[]} batches
 * @param {{findings: Finding[], scope: Scope}} found
 * @param {import("./report.js").Subject[]} subjects
 * @param {(place: {scenario: string, variant: string}) => void} show
 */
export function summarySection(batches, { findings, scope }, subjects, show) {
  /** @param {{scenario: string, variant: string}} place */
  const link = (place) =>
    make("button", { className: "link", onclick: () => show(place) }, place.scenario);
  /** @type {(kind: string, title: string, otherwise?: string) => Node[]} */
  const part = (kind, title, otherwise = scope[kind].title) => {
    const items = findings
      .filter((finding) => finding.kind === kind)
      .map((finding) =>
        make("li", {}, link(finding), `: ${finding.text}`, make("code", {}, finding.command)),
      );
    return [
      make("h3", {}, items.length > 0 ? title : otherwise),
      make("ul", { id: kind, hidden: items.length === 0 }, ...items),
      ...(kind in scope
        ? [make("p", { id: `${kind}-scope`, className: "faint" }, scope[kind].checked)]
        : []),
    ];
  };
  const rows = [...new Set(subjects.map((subject) => subject.scenario))].map((scenario) => {
    const own = subjects.filter((subject) => subject.scenario === scenario);
    const cells = batches.flatMap((_, index) => {
      const entries = own.flatMap(({ sides }) =>
        sides.filter((side) => side.index === index).map((side) => side.entry),
      );
      return [
        String(entries.reduce((total, entry) => total + entry.runs, 0)),
        failureText(entries),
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
        ({ folder, runs, failed, failed_shares: shares }, i) =>
          `${letter(i)}${folder} has ${runs.toLocaleString("en")} runs, of which ${failed.toLocaleString("en")} failed${shares > 0 ? `, and ${shares} expectation${shares > 1 ? "s" : ""} on wins, draws or timeouts failed` : ""}.`,
      )
      .join(" "),
    ...part("failed", "What failed"),
    ...(batches.length > 1 ? part("moved", "What moved", "Every pair of runs behaves alike") : []),
    ...part("odd", "What looks odd"),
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
