// For what a script lays over a map.

export function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** Where on the map's `[data-table]` a pointer is. */
export function inInches({ clientX, clientY }, table) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(table.getScreenCTM().inverse());
  return [x, y];
}
