// The copy of three.js that comes with NiceGUI, as the page's import map names it.
declare module "nicegui-scene" {
  export * as THREE from "three";
}
