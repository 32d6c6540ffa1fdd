// Writing on parts. It lies on the surface, so that whatever is in front hides it.
import * as THREE from "three";

// Each mark is set upright as it is drawn, or an N would be read as a Z.
const VERTEX_SHADER = `
  uniform vec3 ahead;
  uniform float radius;
  attribute vec3 corner; // across, up, and the mark's size
  varying vec2 place;

  void main() {
    vec3 at = (modelViewMatrix * vec4(position, 1.0)).xyz;
    vec3 outward, up;
    if (length(normal) < 0.5) {
      outward = normalize(-at);
      up = vec3(0.0, 1.0, 0.0);
      at += radius * outward;
    } else {
      vec3 facing = mat3(modelMatrix) * normal;
      outward = mat3(viewMatrix) * facing;
      up = mat3(viewMatrix) * (abs(facing.z) > 0.95 ? -facing.z * ahead : vec3(0.0, 0.0, -1.0));
    }
    vec3 across = normalize(cross(up, outward));
    at += corner.z * (corner.x * across + corner.y * cross(outward, across)) + 0.005 * outward;
    place = corner.xy + 0.5;
    gl_Position = projectionMatrix * vec4(at, 1.0);
  }`;

const FRAGMENT_SHADER = `
  uniform sampler2D glyph;
  uniform vec3 ink;
  varying vec2 place;

  void main() {
    gl_FragColor = vec4(ink, texture2D(glyph, place, -0.5).a);
  }`;

const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const DOT = "●"; // drawn as a disc, since its size differs from font to font
const [DARK, LIGHT] = [new THREE.Vector3(0.12, 0.16, 0.2), new THREE.Vector3(1, 1, 1)];

export class Lettering {
  /** The way up for writing on a level face: the axis that points most nearly away. */
  ahead = new THREE.Vector3(0, -1, 0);
  /** @type {Map<string, THREE.Texture>} */
  #glyphs = new Map();
  #pixels;

  /** @param {number} pixels Across each glyph. */
  constructor(pixels) {
    this.#pixels = pixels;
  }

  /** @param {Part} part */
  meshesOf(part) {
    const { r, g, b } = new THREE.Color(part.colour);
    const ink = 0.21 * r + 0.72 * g + 0.07 * b > 0.25 ? DARK : LIGHT;
    return [...Map.groupBy(part.marks, (mark) => mark.text)].map(([text, marks]) => {
      const material = new THREE.ShaderMaterial({
        vertexShader: VERTEX_SHADER,
        fragmentShader: FRAGMENT_SHADER,
        uniforms: {
          ahead: { value: this.ahead },
          radius: { value: part.radius },
          glyph: { value: this.#glyphOf(text) },
          ink: { value: ink },
        },
        transparent: true,
        depthWrite: false,
      });
      const mesh = new THREE.Mesh(squaresOf(marks), material);
      mesh.frustumCulled = false;
      mesh.renderOrder = -1; // before a container that is seen through
      return mesh;
    });
  }

  dispose() {
    for (const glyph of this.#glyphs.values()) glyph.dispose();
  }

  /** @param {string} text */
  #glyphOf(text) {
    const glyph = this.#glyphs.get(text) ?? drawn(text, this.#pixels);
    this.#glyphs.set(text, glyph);
    return glyph;
  }
}

/** @param {Mark[]} marks */
function squaresOf(marks) {
  /** @param {(mark: Mark, corner: number[]) => number[]} triple */
  const each = (triple) => {
    const numbers = marks.flatMap((mark) => CORNERS.flatMap((corner) => triple(mark, corner)));
    return new THREE.Float32BufferAttribute(numbers, 3);
  };
  const positions = each((mark) => mark.at);
  const normals = each((mark) => mark.normal ?? [0, 0, 0]);
  const corners = each((mark, corner) => [...corner, mark.size]);
  return new THREE.BufferGeometry()
    .setAttribute("position", positions)
    .setAttribute("normal", normals)
    .setAttribute("corner", corners)
    .setIndex(marks.flatMap((_, mark) => [0, 1, 2, 0, 2, 3].map((k) => 4 * mark + k)));
}

/**
 * @param {string} text
 * @param {number} pixels
 */
function drawn(text, pixels) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const setSize = (/** @type {number} */ size) =>
    (pen.font = `600 ${size}px system-ui, sans-serif`);
  setSize(pixels);
  setSize(pixels * Math.min(0.78, (0.94 * pixels) / pen.measureText(text).width));
  pen.textAlign = "center";
  pen.arc(pixels / 2, pixels / 2, 0.4 * pixels, 0, 2 * Math.PI);
  if (text === DOT) pen.fill();
  else pen.fillText(text, pixels / 2, (pixels + pen.measureText("H").actualBoundingBoxAscent) / 2);
  return Object.assign(new THREE.CanvasTexture(canvas), { anisotropy: 8 });
}
