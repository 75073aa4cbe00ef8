"use strict";
// Making elements, and writing numbers. Text always goes in as text, never as markup.
/* exported html, svg, setOptions, formatCount, formatMean, formatSeconds, plural */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {Made}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(select: HTMLSelectElement, labels: string[], chosen: number) => void} */
function setOptions(select, labels, chosen) {
  select.replaceChildren(...labels.map((label) => html("option", {}, label)));
  select.selectedIndex = chosen;
}

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @type {(value: Figure) => string} */
function formatCount(value) {
  return value === null ? "–" : wholeNumbers.format(value);
}

/** @type {(value: Figure) => string} */
function formatMean(value) {
  return value !== null && value < 999.95 ? value.toFixed(1) : formatCount(value);
}

/** @type {(value: Figure) => string} */
function formatSeconds(value) {
  if (value === null) return "–";
  const [scaled, unit] =
    value < 1e-3 ? [value * 1e6, "µs"] : value < 1 ? [value * 1e3, "ms"] : [value, "s"];
  return `${scaled < 100 ? Number(scaled.toPrecision(3)) : formatCount(scaled)} ${unit}`;
}

/** @type {(count: number, one: string, many?: string) => string} */
function plural(count, one, many = `${one}s`) {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}
