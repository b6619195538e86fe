// Builds the page from nodes and never from markup, so that text stays text.

/** @type {(english: string, french: string) => string} */
export const t = (english, french) => (document.documentElement.lang.startsWith("fr") ? french : english);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} name A symbol of icons.svg. */
export function icon(name) {
  const SVG = "http://www.w3.org/2000/svg";
  const [svg, use] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "use")];
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}
