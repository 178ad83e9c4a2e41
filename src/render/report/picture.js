// A picture, which comes drawn: as SVG, or in characters.

function picture({ svg: drawing, text }) {
  if (drawing === undefined) return html("pre", {}, text);
  const element = new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
  element.classList.add("board");
  return element;
}
