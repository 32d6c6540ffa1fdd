// The types in the .d.ts files are global, so that no script has to import them.

type Child = import("vue").VNodeChild;
type App = import("./app.js").App;
type Puzzle<Sketch = unknown> = import("./document/puzzle.js").Puzzle<Sketch>;
type Server = import("./server.js").Server;
