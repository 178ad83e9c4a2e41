// A picture, which comes drawn: as SVG, or in characters.

function picture({ svg, text }) {
  if (svg === undefined) return html("pre", {}, text);
  const element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  element.classList.add("board");
  return element;
}
