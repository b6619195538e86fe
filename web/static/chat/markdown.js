// The Markdown that models write whatever they are told: headings, tables, bold and code.
// Links and images stay as typed.

import { element } from "./dom.js";

const HEADING = /^#{1,6} +(.+)$/;
/** The line under a table's headings. */
const RULE = /^(?=.*\|)(?=.*-)[ |:-]+$/;

/** @param {string} text */
export function rendered(text) {
  const lines = text.split("\n");
  /** @type {(Node | string)[][]} */
  const blocks = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at++];
    if (line.includes("|") && RULE.test(lines[at] ?? "")) {
      const rows = [];
      while (lines[++at]?.includes("|")) rows.push(row("td", lines[at]));
      const table = element("table", {}, element("thead", {}, row("th", line)), element("tbody", {}, ...rows));
      blocks.push([element("div", { className: "table", tabIndex: 0 }, table)]);
    } else {
      const heading = HEADING.exec(line)?.[1];
      const content = heading ? [element("strong", {}, ...emphasised(heading))] : emphasised(line);
      blocks.push(at < lines.length ? [...content, "\n"] : content);
    }
  }
  return blocks.flat().filter(Boolean);
}

/** @type {(tag: "th" | "td", line: string) => Node} */
function row(tag, line) {
  const cells = line.trim().replace(/^\||\|$/g, "").split(/(?<!\\)\|/);
  return element("tr", {}, ...cells.map((cell) => element(tag, {}, ...emphasised(cell.trim().replaceAll("\\|", "|")))));
}

/** @param {string} text */
function emphasised(text) {
  return text.split(/(\*\*[^*\n]+\*\*|`[^`\n]+`)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("`") ? element("code", {}, piece.slice(1, -1)) : element("strong", {}, piece.slice(2, -2));
  });
}
