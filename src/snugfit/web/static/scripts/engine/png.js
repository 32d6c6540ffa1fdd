// The site has no library that makes PNG, but a browser is one.

// As in pictures/render.py.
const [SCALE, LEAST_PIXELS] = [130 / 96, 1500];

/** @param {string} svg In base 64, as the result is. */
export async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${svg}` });
  await image.decode();
  const scale = Math.max(SCALE, LEAST_PIXELS / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.round(scale * side));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png").split(",")[1];
}
